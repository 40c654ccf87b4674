import { hash } from 'node:crypto';
import { mongo } from 'mongoose';
import { memoizePer } from '../platform/memoize.ts';
import type { LedgerAccount, Posting } from '../shared/custody/ledger-accounts.ts';
import type { Micros } from '../shared/money.ts';
import type { Time } from '../shared/time.ts';
import type { Row, Table } from './table.ts';

export interface Head {
  seq: number;
  hash: string;
}

export const GENESIS: Head = { seq: 0, hash: '0'.repeat(64) };

/** The money that one command moved. */
export interface Entry {
  kind: string;
  key: string | null;
  postings: Posting[];
}

/** Sets these fields of a row. A row that is not `created` may or may not exist yet. */
export interface Change {
  table: string;
  id: string;
  created: boolean;
  fields: object;
}

export interface BatchContent {
  at: Time;
  entries: Entry[];
  changes: Change[];
  /** What the layer above tells its listeners. The ledger stores them and never reads them. */
  events: object[];
}

/** The record of one commit. Every balance and table can be rebuilt from the batches alone. */
export interface Batch extends BatchContent, Head {
  previousHash: string;
}

/** The name under which events are stored and hashed. The hash chain fixes it for good. */
export const STORED_EVENTS = 'marketUpdates';

export function sha256(document: object): string {
  const bytes = mongo.BSON.serialize(document, { ignoreUndefined: true });
  return hash('sha256', bytes);
}

export function hashOf(batch: Omit<Batch, 'hash'>): string {
  const { seq, previousHash, at, entries, changes, events } = batch;
  return sha256({ seq, previousHash, at, entries, changes, [STORED_EVENTS]: events });
}

export function batchAfter(head: Head, content: BatchContent): Batch {
  const batch = { seq: head.seq + 1, previousHash: head.hash, ...content };
  return { ...batch, hash: hashOf(batch) };
}

export function addPostings(totals: Map<LedgerAccount, Micros>, postings: Posting[]): void {
  for (const { from, to, amount } of postings) {
    totals.set(from, (totals.get(from) ?? 0n) - amount);
    totals.set(to, (totals.get(to) ?? 0n) + amount);
  }
}

/** What the batch did to each balance that it touched. */
export const balanceChanges = memoizePer(
  ({ entries }: BatchContent): ReadonlyMap<LedgerAccount, Micros> => {
    const totals = new Map<LedgerAccount, Micros>();
    for (const { postings } of entries) addPostings(totals, postings);
    return totals;
  },
);

/** The rows that the batch wrote to a table whose rows are always written whole. */
export function rowsWritten<R extends Row>(batch: Batch, table: Table<R>): R[] {
  return batch.changes
    .filter((change) => change.table === table.name)
    .map(({ id, fields }) => ({ _id: id, ...fields }) as R);
}
