import type { Connection, mongo } from 'mongoose';
import { removeAllOperators } from '../features/identity/index.ts';
import { markRestore, RESTORE_MARK, restoreState } from '../platform/db/restore-mark.ts';
import { StartupError } from '../platform/startup-error.ts';
import type { CheckedBackup } from './check.ts';
import type { Part } from './file.ts';
import { fill } from './fill.ts';
import { lacksPracticeChain, unpackPracticeChain } from './practice-chain.ts';
import { readBackupFile } from './read-file.ts';

async function* partsOf(files: string[]): AsyncGenerator<Part> {
  for (const file of files) yield* readBackupFile(file);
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

/**
 * `chainFolder` is where the practice chain runs, if this Hunch has one of its own. The copy's
 * operators lose the role, since any may have been removed after it was taken.
 */
export async function restoreBackup(
  db: Connection,
  { files, header, rows, withPracticeChain }: CheckedBackup,
  { chainFolder, signal }: { chainFolder?: string; signal?: AbortSignal } = {},
): Promise<{ formerOperators: string[] }> {
  await requireEmpty(db);
  if (chainFolder !== undefined && (await lacksPracticeChain(chainFolder, header))) {
    if (!withPracticeChain) {
      throw new StartupError(
        `The backup was taken apart from its practice chain. Set HUNCH_DATA_DIR to that chain's folder, or SOLANA_RPC_URL to its relay.`,
      );
    }
    await unpackPracticeChain(chainFolder, partsOf(files));
  }

  const takenAt = header.takenAt.getTime();
  await markRestore(db, { whole: false, takenAt });
  await clearAllButMark(db);
  if ((await fill(db, partsOf(files), signal)) !== rows) {
    throw new StartupError('The backup changed while it was read. Run hunch restore again.');
  }
  const formerOperators = await removeAllOperators(db);
  await markRestore(db, { whole: true, takenAt });
  return { formerOperators };
}
