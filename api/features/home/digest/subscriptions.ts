import { randomBytes } from 'node:crypto';
import { HunchError, invalidField } from '../../../shared/errors.ts';
import { toIso } from '../../../shared/time.ts';
import type { DigestView } from '../../../shared/views.ts';
import type { Deps } from '../../deps.ts';
import { getUser, type User } from '../../identity/index.ts';
import { digests, type DigestRow } from '../tables.ts';
import { nextDigestTime, readTimeZone } from './schedule.ts';

const TOKEN_BYTES = 24;
const WHY_NO_EMAIL = {
  unverified: 'Verify your email address first.',
  unavailable: 'This site sends no email.',
};

export const mailTopicOf = (accountId: string): string => `digest:${accountId}`;

export function emailStatusOf({ mail }: Deps, { emailVerified }: User): DigestView['email'] {
  if (mail.delivery !== 'smtp') return 'unavailable';
  return emailVerified ? 'ready' : 'unverified';
}

export async function readDigest(deps: Deps, accountId: string): Promise<DigestView> {
  const [row, user] = await Promise.all([
    digests(deps.db).findById(accountId).lean(),
    getUser(deps.db, accountId),
  ]);
  const email = emailStatusOf(deps, user);
  if (row?.dueAt === undefined) return { subscription: null, email };
  const { frequency, channel, timeZone, dueAt } = row;
  return { subscription: { frequency, channel, timeZone, nextAt: toIso(dueAt) }, email };
}

export async function subscribe(
  deps: Deps,
  accountId: string,
  { frequency, channel, ...choice }: Pick<DigestRow, 'frequency' | 'channel' | 'timeZone'>,
): Promise<void> {
  const timeZone = readTimeZone(choice.timeZone);
  const { subscription, email } = await readDigest(deps, accountId);
  if (channel === 'email' && email !== 'ready') throw invalidField('channel', WHY_NO_EMAIL[email]);
  const now = deps.now();
  const dueAt = nextDigestTime(now, frequency, timeZone);
  await digests(deps.db).updateOne(
    { _id: accountId },
    {
      $set: { frequency, channel, timeZone, dueAt, ...(!subscription && { coveredUntil: now }) },
      $setOnInsert: { token: randomBytes(TOKEN_BYTES).toString('base64url') },
    },
    { upsert: true },
  );
}

export async function unsubscribe({ db, mail }: Deps, accountId: string): Promise<void> {
  await digests(db).updateOne({ _id: accountId }, { $unset: { dueAt: 1 } });
  await mail.cancelUnsent(mailTopicOf(accountId));
}

export async function unsubscribeByToken(deps: Deps, token: string): Promise<void> {
  const row = await digests(deps.db).findOne({ token }, '_id').lean();
  if (!row) throw new HunchError('not_found', 'This link belongs to no digest.');
  await unsubscribe(deps, row._id);
}
