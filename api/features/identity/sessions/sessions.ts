import type { Connection, QueryFilter, UpdateQuery } from 'mongoose';
import type { Page } from '../../../http/route.ts';
import {
  currentSessionId,
  SESSION_LIFETIME_MS,
  sessionRows,
  type ProvedBy,
  type Session,
} from '../../../http/sessions.ts';
import { findPage, type PageRequest } from '../../../platform/db/paging.ts';
import { HunchError } from '../../../shared/errors.ts';
import type { SessionView } from '../../../shared/views.ts';
import type { Deps } from '../../deps.ts';
import type { User } from '../accounts/users.ts';
import { passkeys, users, type UserRow } from '../tables.ts';
import { describeDevice } from './devices.ts';

/**
 * `user` is the account as it was before its credentials were checked. A change of password since
 * then may have ended the other sessions too early to end this one, so this one ends itself.
 */
export async function signIn(
  db: Connection,
  session: Session,
  user: Pick<User, 'id' | 'lockChanges'>,
  provedBy: ProvedBy,
): Promise<void> {
  await session.start(user.id, provedBy);
  const latest = await users(db).findById(user.id, 'lockChanges closedAt').lean();
  if (latest?.lockChanges === user.lockChanges && !latest?.closedAt) return;
  await session.end();
  throw new HunchError('invalid_credentials', 'The way in to this account has just changed.');
}

/**
 * Changes what it takes to sign in, ends every session and gives the caller a new one: a thief may
 * hold a copy of the caller's own cookie. A thief may also have added a passkey, or asked for a new
 * e-mail address, so those go too. Null if the account no longer matches `expected`.
 */
export async function changeCredentials(
  db: Connection,
  session: Session,
  expected: QueryFilter<UserRow> & { _id: string },
  change: UpdateQuery<UserRow>,
  kept: { passkeyId?: string | undefined; allPasskeys?: boolean } = {},
): Promise<{ passkeysRemoved: number } | null> {
  const changed = await users(db)
    .findOneAndUpdate(
      { ...expected, closedAt: { $exists: false } },
      { ...change, $unset: { ...change.$unset, emailChange: 1 }, $inc: { lockChanges: 1 } },
      { returnDocument: 'after' },
    )
    .lean();
  if (!changed) return null;
  const others = { userId: changed._id, _id: { $ne: kept.passkeyId ?? '' } };
  const passkeysRemoved = kept.allPasskeys
    ? 0
    : (await passkeys(db).deleteMany(others)).deletedCount;
  await sessionRows(db).deleteMany({ userId: changed._id });
  await signIn(db, session, { id: changed._id, lockChanges: changed.lockChanges }, 'password');
  return { passkeysRemoved };
}

export async function endOtherSessions(
  db: Connection,
  session: Session,
  userId: string,
  only: { provedBy?: ProvedBy } = {},
): Promise<void> {
  const _id = { $ne: await currentSessionId(session) };
  await sessionRows(db).deleteMany({ userId, _id, ...only });
}

export async function endSession(db: Connection, userId: string, _id: string): Promise<void> {
  const { deletedCount } = await sessionRows(db).deleteOne({ _id, userId });
  if (deletedCount === 0) throw new HunchError('not_found', 'That session has already ended.');
}

/** `session` is the caller's, who may be an operator. */
export async function listSessions(
  { db, now }: Deps,
  session: Session,
  userId: string,
  page: PageRequest,
): Promise<Page<SessionView[]>> {
  const current = await currentSessionId(session);
  const live = { userId, expiresAt: { $gt: new Date(now()) } };
  const found = await findPage(sessionRows(db), live, { by: 'expiresAt', direction: -1 }, page);
  const items = found.items.map((row) => ({
    id: row._id,
    current: row._id === current,
    device: describeDevice(row.userAgent),
    address: row.address ?? null,
    signedInWith: row.provedBy ?? null,
    createdAt: new Date(row.expiresAt.getTime() - SESSION_LIFETIME_MS).toISOString(),
  }));
  return { ...found, items };
}
