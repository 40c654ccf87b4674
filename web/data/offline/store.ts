// The Dexie table of what was last seen. It is loaded lazily, through `withStore`.
import { hashKey } from '@tanstack/react-query';
import { Dexie, type Table } from 'dexie';
import type { AccountId } from '../session/account.ts';
import type { OfflineStore, Snapshot } from '../cache/declaration.ts';
import { marketsIn } from '../cache/cachedMarkets.ts';
import { rememberedAccountId } from '../session/rememberedUser.ts';
import { CACHE_VERSION, DATABASE_NAME, MAX_AGE_MS } from './version.ts';

export interface Entry extends Snapshot {
  hash: string;
  /** `account` if it is private, or else `markets` if it holds any. */
  kind: string;
  /** Empty for a public query, since null cannot be indexed. */
  account: string;
}

interface Row extends Entry {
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

function isUsable([account, updatedAt, , version]: Summary, accountId: AccountId): boolean {
  const isAllowed = account === '' || account === accountId;
  return isAllowed && version === CACHE_VERSION && Date.now() - updatedAt < MAX_AGE_MS;
}

function usable(rows: (Row | undefined)[]): Row[] {
  const accountId = rememberedAccountId();
  return rows
    .filter((row) => row !== undefined)
    .filter((row) => isUsable([row.account, row.updatedAt, row.size, row.version], accountId));
}

/** Keeps the account's own rows first and then the newest, as far as the bounds allow. */
async function prune(): Promise<void> {
  const accountId = rememberedAccountId();
  const unwanted: string[] = [];
  let [rows, total] = [0, 0];
  await db.queries
    .orderBy(SUMMARY)
    .reverse()
    .eachKey((key, { primaryKey }) => {
      const summary = key as unknown as Summary;
      const [, , size] = summary;
      if (isUsable(summary, accountId) && rows < MAX_ROWS && total + size <= MAX_SIZE) {
        [rows, total] = [rows + 1, total + size];
      } else unwanted.push(primaryKey);
    });
  await db.queries.bulkDelete(unwanted);
}

export const read: OfflineStore['read'] = async (query, params) =>
  usable([await db.queries.get(hashKey(query.key(params)))])[0] as Snapshot<never> | undefined;

export const markets: OfflineStore['markets'] = async () => {
  const rows = usable(await db.queries.where('kind').anyOf('markets', 'account').toArray());
  const copies = rows
    .sort((a, b) => a.updatedAt - b.updatedAt)
    .flatMap(({ data, updatedAt }) => marketsIn(data).map((each) => ({ data: each, updatedAt })));
  return new Map(copies.map((copy) => [copy.data.id, copy]));
};

export function remove(hash: string): Promise<void> {
  return db.queries.delete(hash);
}

/** Writes nothing if the device has changed hands since `seenBy` saw the entries. */
export async function write(entries: Entry[], seenBy: AccountId): Promise<void> {
  const rows = entries.map((entry): Row => ({
    ...entry,
    version: CACHE_VERSION,
    size: JSON.stringify(entry.data).length,
  }));
  await db.transaction('rw', db.queries, async () => {
    // One by one, since copying them all would be a long task.
    if (seenBy === rememberedAccountId()) for (const row of rows) await db.queries.put(row);
    await prune();
  });
}
