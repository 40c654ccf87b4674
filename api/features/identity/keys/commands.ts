import type { z } from 'zod';
import { hashOfKey, keyRows, newKey, type KeyRow } from '../../../http/keys.ts';
import { insertIfRoom } from '../../../platform/db/quota.ts';
import { newId } from '../../../platform/ids.ts';
import { DEFAULT_DAILY_LIMIT, MAX_KEYS } from '../../../shared/accounts/keys.ts';
import type { keyView } from '../../../shared/endpoints/keys.ts';
import { HunchError, invalidField } from '../../../shared/errors.ts';
import { toDecimal } from '../../../shared/money.ts';
import type { Deps } from '../../deps.ts';

type KeyView = z.output<typeof keyView>;

function present(row: KeyRow): KeyView {
  return {
    id: row._id,
    name: row.name,
    scope: row.scope,
    ...(row.dailyLimit !== undefined && { dailyLimit: toDecimal(row.dailyLimit) }),
    ending: row.ending,
    createdAt: row.createdAt.toISOString(),
    lastUsedAt: row.lastUsedAt?.toISOString() ?? null,
  };
}

/** The only time that the key itself is shown. */
export async function createKey(
  { db, now }: Deps,
  userId: string,
  { name, scope, dailyLimit }: Pick<KeyRow, 'name' | 'scope' | 'dailyLimit'>,
): Promise<KeyView & { key: string }> {
  if (dailyLimit !== undefined && scope !== 'create') {
    throw invalidField('dailyLimit', 'Only a key with the create scope has a daily limit.');
  }
  const limit = scope === 'create' && { dailyLimit: dailyLimit ?? DEFAULT_DAILY_LIMIT };
  const key = newKey();
  const secret = { hash: hashOfKey(key), ending: key.slice(-4) };
  const times = { createdAt: new Date(now()), lastUsedAt: null };
  const row: KeyRow = { _id: newId(), userId, name, scope, ...limit, ...secret, ...times };
  const quota = { owner: userId, counted: { userId }, most: MAX_KEYS };
  if (await insertIfRoom(keyRows(db), row, quota)) return { ...present(row), key };
  const message = `An account has at most ${MAX_KEYS} API keys. Revoke one first.`;
  throw new HunchError('limit_reached', message);
}

export async function listKeys({ db }: Deps, userId: string): Promise<KeyView[]> {
  return (await keyRows(db).find({ userId }).sort('-createdAt').lean()).map(present);
}

export async function revokeKey({ db }: Deps, userId: string, _id: string): Promise<void> {
  const { deletedCount } = await keyRows(db).deleteOne({ _id, userId });
  if (deletedCount === 0) throw new HunchError('not_found', 'You have no such API key');
}
