// What concerns every account at once.
import type { Connection } from 'mongoose';
import type { Time } from '../../../shared/time.ts';
import { users } from '../tables.ts';
import { DEMO_PREFIX } from './handles.ts';

interface OwnerPage {
  /** An account's id, or empty for the first page. */
  after: string;
  limit: number;
  createdBy: Time;
  closedToo?: boolean;
}

/** The accounts that somebody can sign in to, in the order of their ids. */
export async function ownersAfter(
  db: Connection,
  { after, limit, createdBy, closedToo }: OwnerPage,
): Promise<{ id: string; email: string }[]> {
  const filter = {
    _id: { $gt: after },
    $or: [{ passwordHash: { $ne: null } }, ...(closedToo ? [{ closedAt: { $exists: true } }] : [])],
    createdAt: { $lte: new Date(createdBy) },
  };
  const rows = await users(db).find(filter, 'email').sort('_id').limit(limit).lean();
  return rows.map(({ _id, email }) => ({ id: _id, email }));
}

/** No trader's handle may begin as theirs do. */
export function demoAccounts(db: Connection): Promise<string[]> {
  return users(db)
    .distinct('_id', { handle: new RegExp(`^${DEMO_PREFIX}`), demo: true })
    .exec();
}
