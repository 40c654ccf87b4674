import { createHash, randomBytes } from 'node:crypto';
import { Schema, type Connection } from 'mongoose';
import type { Logger } from 'pino';
import { batchLookups } from '../platform/async/batch-lookups.ts';
import { defineModel } from '../platform/db/model.ts';
import { KEY_PREFIX, type KeyScope } from '../shared/accounts/keys.ts';
import type { Micros } from '../shared/money.ts';

const LAST_USE_PRECISION_MS = 60_000;

export interface KeyRow {
  _id: string;
  userId: string;
  name: string;
  scope: KeyScope;
  /** Only a `create` key has one. */
  dailyLimit?: Micros;
  hash: string;
  ending: string;
  createdAt: Date;
  lastUsedAt: Date | null;
}

export const keyRows = defineModel(
  'api_keys',
  new Schema<KeyRow>({
    _id: String,
    userId: String,
    name: String,
    scope: String,
    dailyLimit: BigInt,
    hash: String,
    ending: String,
    createdAt: Date,
    lastUsedAt: Date,
  })
    .index({ hash: 1 }, { unique: true })
    .index({ userId: 1, createdAt: -1 }),
);

export const newKey = (): string => KEY_PREFIX + randomBytes(32).toString('hex');

/** A key is 256 random bits, so unlike a password it needs no salt and no slow hash. */
export const hashOfKey = (key: string): string => createHash('sha256').update(key).digest('hex');

/** The key in an Authorization header. Anything else there may be meant for the host's proxy. */
export function keyIn(authorization: string): string | undefined {
  const token = /^Bearer +(\S+)$/i.exec(authorization)?.[1];
  return token?.startsWith(KEY_PREFIX) ? token : undefined;
}

export async function revokeAllKeys(db: Connection, userId: string): Promise<void> {
  await keyRows(db).deleteMany({ userId });
}

export type KeyGrant = Pick<KeyRow, '_id' | 'userId' | 'name' | 'scope' | 'dailyLimit'>;

/** Finds what a key grants, as of now and in every process, and notes its use. */
export function createKeyCheck(
  db: Connection,
  now: () => number,
  log: Logger,
): (key: string) => Promise<KeyGrant | undefined> {
  const rows = keyRows(db);
  const find = batchLookups<KeyGrant>(async (hashes) => {
    const found = await rows.find({ hash: { $in: hashes } }).lean();
    noteUse(found);
    return new Map(found.map((row) => [row.hash, row]));
  });

  function noteUse(used: KeyRow[]): void {
    const due = used.filter(
      ({ lastUsedAt }) => now() - (lastUsedAt?.getTime() ?? 0) >= LAST_USE_PRECISION_MS,
    );
    if (due.length === 0) return;
    rows
      .updateMany({ _id: { $in: due.map(({ _id }) => _id) } }, { lastUsedAt: new Date(now()) })
      .catch((error: unknown) => log.debug({ err: error }, "A key's use was not noted"));
  }

  return (key) => find(hashOfKey(key));
}
