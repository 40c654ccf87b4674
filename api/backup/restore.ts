import { mongo, type Connection } from 'mongoose';
import { removeAllOperators } from '../features/identity/index.ts';
import { FORMAT_VERSION } from '../migrations/index.ts';
import type { Settings } from '../platform/config/settings.ts';
import { markRestore, RESTORE_MARK, restoreState } from '../platform/db/restore-mark.ts';
import { StartupError } from '../platform/startup-error.ts';
import { invariant } from '../shared/invariant.ts';
import { CHUNK_BYTES, type CollectionPart, type Header } from './file.ts';
import { lacksPracticeChain, unpackPracticeChain } from './practice-chain.ts';
import { readBackupFile } from './read-file.ts';
import type { Copied } from './take.ts';

export interface CheckedBackup extends Copied {
  file: string;
}

function requireUsable(file: string, header: Header, { cluster }: Settings): void {
  if (header.formatVersion > FORMAT_VERSION) {
    throw new StartupError(
      `${file} has format version ${header.formatVersion}, and this Hunch reads only up to ${FORMAT_VERSION}. Upgrade Hunch.`,
    );
  }
  if (header.cluster !== cluster) {
    throw new StartupError(
      `${file} is a backup from ${header.cluster}, but SOLANA_CLUSTER is ${cluster}.`,
    );
  }
}

/** Reads the file to its end, so that a bad one is refused before anything is written. */
export async function checkBackup(
  file: string,
  settings: Settings,
  signal?: AbortSignal,
): Promise<CheckedBackup> {
  let header: Header | undefined;
  const found = { file, rows: 0, withPracticeChain: false };
  for await (const part of readBackupFile(file)) {
    signal?.throwIfAborted();
    if (part.kind === 'header') requireUsable(file, (header = part.value), settings);
    if (part.kind === 'file') found.withPracticeChain = true;
    if (part.kind === 'row') found.rows += 1;
  }
  if (!header) throw new StartupError(`${file} is damaged: it has no header.`);
  return { ...found, header };
}

async function collectionsOf(db: Connection): Promise<mongo.Collection<{ _id: string }>[]> {
  const database = db.getClient().db(db.name);
  const listed = await database.listCollections({}, { nameOnly: true }).toArray();
  return listed
    .filter(({ name }) => !name.startsWith('system.'))
    .map(({ name }) => database.collection(name));
}

/** What an earlier restore left unfinished is nobody's data. */
async function requireEmpty(db: Connection): Promise<void> {
  if ((await restoreState(db)) === 'cut_short') return;
  for (const collection of await collectionsOf(db)) {
    if (!(await collection.findOne())) continue;
    throw new StartupError(
      `The database "${db.name}" is not empty: it has ${collection.collectionName}. Set MONGODB_URI to a new database or, for the embedded one, HUNCH_DATA_DIR to a new folder.`,
    );
  }
}

async function clearAllButMark(db: Connection): Promise<void> {
  for (const collection of await collectionsOf(db)) {
    if (collection.collectionName === 'meta') await collection.deleteMany({ $nor: [RESTORE_MARK] });
    else await collection.drop();
  }
}

/** Answers with the count of rows stored. */
async function fill(db: Connection, file: string, signal?: AbortSignal): Promise<number> {
  const database = db.getClient().db(db.name);
  const made: CollectionPart[] = [];
  let waiting: mongo.Document[] = [];
  let waitingBytes = 0;
  let stored = 0;

  async function store(): Promise<void> {
    signal?.throwIfAborted();
    if (waiting.length === 0) return;
    const name = made.at(-1)?.name;
    invariant(name !== undefined, 'rows follow their collection');
    stored += (await database.collection(name).insertMany(waiting)).insertedCount;
    [waiting, waitingBytes] = [[], 0];
  }

  for await (const { kind, value } of readBackupFile(file)) {
    if (kind === 'collection') {
      await store();
      made.push(value);
      if (value.name !== 'meta') await database.createCollection(value.name, value.options);
    } else if (kind === 'row') {
      waiting.push(mongo.BSON.deserialize(value, { promoteValues: false, bsonRegExp: true }));
      waitingBytes += value.length;
      if (waitingBytes >= CHUNK_BYTES) await store();
    }
  }
  await store();

  // An index is built faster after its rows than along with them.
  for (const { name, indexes } of made) {
    signal?.throwIfAborted();
    if (indexes.length > 0) await database.command({ createIndexes: name, indexes });
  }
  return stored;
}

/**
 * `chainFolder` is where the practice chain runs, if this Hunch has one of its own. The copy's
 * operators lose the role, since any may have been removed after it was taken.
 */
export async function restoreBackup(
  db: Connection,
  { file, header, rows, withPracticeChain }: CheckedBackup,
  { chainFolder, signal }: { chainFolder?: string; signal?: AbortSignal } = {},
): Promise<{ formerOperators: string[] }> {
  await requireEmpty(db);
  if (chainFolder !== undefined && (await lacksPracticeChain(chainFolder, header))) {
    if (!withPracticeChain) {
      throw new StartupError(
        `${file} was taken apart from its practice chain. Set HUNCH_DATA_DIR to that chain's folder, or SOLANA_RPC_URL to its relay.`,
      );
    }
    await unpackPracticeChain(chainFolder, readBackupFile(file));
  }

  const takenAt = header.takenAt.getTime();
  await markRestore(db, { whole: false, takenAt });
  await clearAllButMark(db);
  if ((await fill(db, file, signal)) !== rows) {
    throw new StartupError(`${file} changed while it was read. Run hunch restore again.`);
  }
  const formerOperators = await removeAllOperators(db);
  await markRestore(db, { whole: true, takenAt });
  return { formerOperators };
}
