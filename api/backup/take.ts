import { mongo, type ClientSession, type Connection } from 'mongoose';
import { inSnapshot, readHead } from '../ledger/index.ts';
import { FORMAT_VERSION } from '../migrations/index.ts';
import type { Settings } from '../platform/config/settings.ts';
import type { ChainIdentity } from '../platform/db/chain-identity.ts';
import { RESTORE_MARK } from '../platform/db/restore-mark.ts';
import { tablesOfKind, unknownTables } from '../platform/db/tables.ts';
import { StartupError } from '../platform/startup-error.ts';
import type { Header, Part } from './file.ts';
import { genesisHashIn, journalSize, practiceChainParts } from './practice-chain.ts';
import { writeBackupFile } from './write-file.ts';

export const LEFT_OUT = tablesOfKind('ephemeral');

const SNAPSHOT_TRIES = 50;
const SNAPSHOT_TOO_OLD = 239;

export interface Copied {
  header: Header;
  rows: number;
  withPracticeChain: boolean;
}

async function readHeader(db: Connection, session: ClientSession): Promise<Header> {
  const meta = db.collection<{ _id: string }>('meta');
  const read = <Row>(_id: string): Promise<Row | null> => meta.findOne<Row>({ _id }, { session });
  const format = await read<{ version: number; upgradingTo?: number }>('format');
  const chain = await read<ChainIdentity>('chain');
  if (!format || !chain) {
    throw new StartupError(`There is no Hunch data in the database "${db.name}".`);
  }
  const formatVersion = format.upgradingTo ?? format.version;
  if (formatVersion > FORMAT_VERSION) {
    throw new StartupError(`A newer Hunch wrote the database "${db.name}". Back it up with that.`);
  }
  const { cluster, genesisHash, depositAddress } = chain;
  const ledgerHead = await readHead(db, { session });
  return { takenAt: new Date(), formatVersion, cluster, genesisHash, depositAddress, ledgerHead };
}

/** Nothing says whether the rows of an unlisted table would be safe to bring back. */
async function requireKnownTables(db: Connection): Promise<void> {
  const unknown = await unknownTables(db);
  if (unknown.length === 0) return;
  throw new StartupError(
    `The database "${db.name}" has tables that Hunch does not know: ${unknown.join(', ')}. Move them to another database, and back up again.`,
  );
}

async function* collectionParts(db: Connection, session: ClientSession): AsyncGenerator<Part> {
  const database = db.getClient().db(db.name);
  const listed = database.listCollections({ type: 'collection' }, { nameOnly: false });
  for (const { name, options = {} } of await listed.toArray()) {
    if (name.startsWith('system.')) continue;
    const collection = database.collection<{ _id: string }>(name);
    const indexes = (await collection.indexes()).filter((index) => index.name !== '_id_');
    yield { kind: 'collection', value: { name, options, indexes } };
    if (LEFT_OUT.includes(name)) continue;

    const filter = name === 'meta' ? { $nor: [RESTORE_MARK] } : {};
    for await (const value of collection.find<Uint8Array>(filter, { session, raw: true })) {
      yield { kind: 'row', value };
    }
  }
}

function explainExpiry(error: unknown): never {
  if (!(error instanceof mongo.MongoServerError) || error.code !== SNAPSHOT_TOO_OLD) throw error;
  throw new StartupError(
    "The backup outlasted MongoDB's snapshot, and nothing was written. Raise the server parameter minSnapshotHistoryWindowInSeconds.",
  );
}

/** Copies the database as of one moment, between two batches, while trading goes on. */
export async function takeBackup(
  db: Connection,
  settings: Settings,
  file: string,
  signal?: AbortSignal,
): Promise<Copied> {
  const ownChain = await genesisHashIn(settings.dataDir);

  async function copy(session: ClientSession, isLastTry: boolean): Promise<Copied | undefined> {
    const before = journalSize(settings.dataDir);
    const header = await readHeader(db, session);
    const after = journalSize(settings.dataDir);
    await requireKnownTables(db);
    const withPracticeChain = ownChain === header.genesisHash;
    // A chain that stood still while the snapshot began holds no payout that the books lack.
    if (withPracticeChain && after !== before && !isLastTry) return undefined;

    let rows = 0;
    async function* parts(): AsyncGenerator<Part> {
      yield { kind: 'header', value: header };
      if (withPracticeChain) yield* practiceChainParts(settings, after);
      for await (const part of collectionParts(db, session)) {
        if (part.kind === 'row') rows += 1;
        yield part;
      }
    }
    await writeBackupFile(file, parts(), signal).catch(explainExpiry);
    return { header, rows, withPracticeChain };
  }

  for (let tries = 1; ; tries += 1) {
    const copied = await inSnapshot(db, (session) => copy(session, tries === SNAPSHOT_TRIES));
    if (copied) return copied;
  }
}
