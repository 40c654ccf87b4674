// No snapshot lasts as long as a large copy. So the tables are copied as they come, and then the
// rows that changed meanwhile are copied again, the last few of them from one short snapshot.
import type { ClientSession, Connection } from 'mongoose';
import type { Settings } from '../platform/config/settings.ts';
import { unknownTables } from '../platform/db/tables.ts';
import { StartupError } from '../platform/startup-error.ts';
import { MINUTE } from '../shared/time.ts';
import { ChangedRows, LEFT_OUT, OWN_MARKS, type ClusterTime } from './changed-rows.ts';
import type { Header, Part } from './file.ts';
import { beginMoment, glance, type Moment } from './moment.ts';
import { genesisHashIn, practiceChainParts } from './practice-chain.ts';
import { writeBackupFile } from './write-file.ts';

/** More changed rows than this are not left to the snapshot, unless they keep coming. */
const FEW_ROWS = 50_000;
const MAX_PASSES = 10;
const IDS_IN_A_PATCH = 1_000;
const DURABLE = { readConcern: 'majority', raw: true } as const;

export interface Copied {
  header: Header;
  /** A row that changed during the copy counts each time it was copied. */
  rows: number;
  withPracticeChain: boolean;
}

/** Where a copy ends, and so where the next changes begin. */
export type Position = Pick<Moment, 'clusterTime' | 'journalBytes'>;

/** Nothing says whether the rows of an unlisted table would be safe to bring back. */
async function requireKnownTables(db: Connection): Promise<void> {
  const unknown = await unknownTables(db);
  if (unknown.length === 0) return;
  throw new StartupError(
    `The database "${db.name}" has tables that Hunch does not know: ${unknown.join(', ')}. Move them to another database, and back up again.`,
  );
}

async function* tableParts(db: Connection): AsyncGenerator<Part> {
  const database = db.getClient().db(db.name);
  const listed = database.listCollections({ type: 'collection' }, { nameOnly: false });
  for (const { name, options = {} } of await listed.toArray()) {
    if (name.startsWith('system.')) continue;
    const collection = database.collection<{ _id: string }>(name);
    const indexes = (await collection.indexes()).filter((index) => index.name !== '_id_');
    yield { kind: 'collection', value: { name, options, indexes } };
    if (LEFT_OUT.includes(name)) continue;

    const filter = name === 'meta' ? { _id: { $nin: OWN_MARKS } } : {};
    // In the order of ids, no row is met twice, even if it is deleted and made again.
    for await (const value of collection.find<Uint8Array>(filter, { ...DURABLE, sort: '_id' })) {
      yield { kind: 'row', value };
    }
  }
}

async function* patchParts(
  db: Connection,
  changed: ChangedRows,
  session?: ClientSession,
): AsyncGenerator<Part> {
  const options = session ? { session, raw: true } : DURABLE;
  for (const [name, all] of changed.take()) {
    const collection = db.getClient().db(db.name).collection<{ _id: string }>(name);
    for (let start = 0; start < all.length; start += IDS_IN_A_PATCH) {
      const ids = all.slice(start, start + IDS_IN_A_PATCH);
      yield { kind: 'patch', value: { name, ids } };
      const rows = collection.find<Uint8Array>({ _id: { $in: ids as string[] } }, options);
      for await (const value of rows) yield { kind: 'row', value };
    }
  }
}

/** Without `since` it is a whole copy. With it, it holds only what has changed. */
export async function takeBackup(
  db: Connection,
  settings: Settings,
  file: string,
  signal?: AbortSignal,
  since?: Position,
): Promise<Copied & Position> {
  if (!since) await requireKnownTables(db);
  const first = await glance(db, settings.dataDir);
  const start: ClusterTime = since?.clusterTime ?? first.clusterTime;
  const changed = new ChangedRows(db, start);
  const withPracticeChain = (await genesisHashIn(settings.dataDir)) === first.header.genesisHash;
  const catchUp = async (): Promise<void> =>
    changed.readUpTo((await glance(db, settings.dataDir)).clusterTime);
  let last = first;

  async function* parts(): AsyncGenerator<Part> {
    yield { kind: 'header', value: first.header };
    let caughtUpAt = performance.now();
    for await (const part of since ? [] : tableParts(db)) {
      yield part;
      // Or the oplog could turn over before a long copy had read it.
      if (performance.now() - caughtUpAt < MINUTE) continue;
      await catchUp();
      caughtUpAt = performance.now();
    }
    for (let pass = 1; pass <= MAX_PASSES; pass += 1) {
      await (since && pass === 1 ? changed.readUpTo(first.clusterTime) : catchUp());
      if (changed.count <= FEW_ROWS) break;
      yield* patchParts(db, changed);
    }

    const { session, ...moment } = await beginMoment(db, settings.dataDir);
    try {
      await changed.readUpTo(moment.clusterTime);
      yield* patchParts(db, changed, session);
    } finally {
      await session.endSession();
    }
    last = moment;
    if (withPracticeChain) {
      yield* practiceChainParts(settings, since?.journalBytes ?? 0, moment.journalBytes);
    }
    const span = { since: since && String(start), upTo: String(moment.clusterTime) };
    yield { kind: 'moment', value: { ...moment.header, ...span } };
  }

  let rows = 0;
  async function* counted(): AsyncGenerator<Part> {
    for await (const part of parts()) {
      if (part.kind === 'row') rows += 1;
      yield part;
    }
  }
  await writeBackupFile(file, counted(), signal);
  return { ...last, rows, withPracticeChain };
}
