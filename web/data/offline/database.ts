// The Dexie table of what was last seen. It is loaded lazily, through `withDatabase`.
import type { QueryKey } from '@tanstack/react-query';
import { Dexie, type Table } from 'dexie';
import type { AccountId } from '../keys.ts';
import { ownerId } from './owner.ts';
import { CACHE_VERSION, DATABASE_NAME, MAX_AGE_MS } from './version.ts';

export interface Saved {
  data: unknown;
  /** When the server gave it. */
  updatedAt: number;
}

export interface Entry extends Saved {
  hash: string;
  key: QueryKey;
  account: AccountId;
}

interface Row extends Saved {
  hash: string;
  /** The first part of the query's key. */
  kind: string;
  /** Empty for a public query, since null cannot be indexed. */
  account: string;
  version: string;
  size: number;
}

const MAX_ROWS = 500;
/** In characters of JSON. */
const MAX_SIZE = 10_000_000;

/** All that pruning needs, so that it reads no data. */
const SUMMARY = '[account+updatedAt+size+version]';
type Summary = [account: string, updatedAt: number, size: number, version: string];

const db = new Dexie(DATABASE_NAME) as Dexie & { queries: Table<Row, string> };
db.version(1).stores({ queries: `hash, kind, ${SUMMARY}` });

function isUsable([account, updatedAt, , version]: Summary, owner: AccountId): boolean {
  const isAllowed = account === '' || account === owner;
  return isAllowed && version === CACHE_VERSION && Date.now() - updatedAt < MAX_AGE_MS;
}

function usable(rows: (Row | undefined)[]): Row[] {
  const owner = ownerId();
  return rows
    .filter((row) => row !== undefined)
    .filter((row) => isUsable([row.account, row.updatedAt, row.size, row.version], owner));
}

/** Keeps the account's own rows first and then the newest, as far as the bounds allow. */
async function prune(): Promise<void> {
  const owner = ownerId();
  const unwanted: string[] = [];
  let [rows, total] = [0, 0];
  await db.queries
    .orderBy(SUMMARY)
    .reverse()
    .eachKey((key, { primaryKey }) => {
      const summary = key as unknown as Summary;
      const [, , size] = summary;
      if (isUsable(summary, owner) && rows < MAX_ROWS && total + size <= MAX_SIZE) {
        [rows, total] = [rows + 1, total + size];
      } else unwanted.push(primaryKey);
    });
  await db.queries.bulkDelete(unwanted);
}

export async function read(hash: string): Promise<Saved | undefined> {
  return usable([await db.queries.get(hash)])[0];
}

export async function readKind([kind]: QueryKey): Promise<Saved[]> {
  return usable(await db.queries.where({ kind }).toArray());
}

export function remove(hash: string): Promise<void> {
  return db.queries.delete(hash);
}

/** Writes nothing if the device has changed hands since `seenBy` saw the entries. */
export async function write(entries: Entry[], seenBy: AccountId): Promise<void> {
  const rows = entries.map(({ key, account, ...entry }): Row => {
    const size = JSON.stringify(entry.data).length;
    return { ...entry, kind: String(key[0]), account: account ?? '', version: CACHE_VERSION, size };
  });
  await db.transaction('rw', db.queries, async () => {
    // One by one, since copying them all would be a long task.
    if (seenBy === ownerId()) for (const row of rows) await db.queries.put(row);
    await prune();
  });
}
