// Links sent by mail. Whoever has one has shown that they read the account's address.
import { randomBytes } from 'node:crypto';
import type { Connection } from 'mongoose';
import { hashOfKey } from '../../../http/keys.ts';
import { insertIfRoom } from '../../../platform/db/quota.ts';
import { MAIL_JOB } from '../../../platform/mail/index.ts';
import { readVenueName } from '../../../platform/venue/index.ts';
import {
  LINK_LIFETIME_MINUTES,
  LINK_PATHS,
  type LinkPurpose,
} from '../../../shared/accounts/account-safety.ts';
import { HunchError } from '../../../shared/errors.ts';
import { inUtc, MINUTE } from '../../../shared/time.ts';
import type { Deps } from '../../deps.ts';
import { links, users, type LinkRow } from '../tables.ts';

/** A new link cancels none before it, so nobody can spoil another's by asking. */
export const MAX_OPEN_LINKS = 5;

/** A link is not sent with less than this left of its life. */
const TIME_TO_OPEN_MS = 5 * MINUTE;

const emailsFrom = (name: string): Record<LinkPurpose, { subject: string; text: string }> => ({
  reset: {
    subject: `Reset your ${name} password`,
    text: `Someone asked to reset the password of your ${name} account. If it was not you, there is nothing to do.`,
  },
  verify: {
    subject: `Verify your email for ${name}`,
    text: `This address was given for an account at ${name}. If it was not by you, there is nothing to do. Otherwise, open the link to confirm that it is yours.`,
  },
  change: {
    subject: `Confirm your new email for ${name}`,
    text: `Someone asked to move their ${name} account to this address. If it was not you, there is nothing to do. Otherwise, open the link where you are signed in.`,
  },
});

export const linkExpired = (): HunchError =>
  new HunchError('link_expired', 'This link has expired or was already used. Ask for a new one.');

export function requireMail({ mail }: Deps): void {
  if (mail.delivery !== 'off') return;
  throw new HunchError('mail_not_set_up', 'Mail is not set up on this site. Ask whoever runs it.');
}

/** False if the account has too many open already. */
export async function mailLink(
  { db, mail, now, wake }: Deps,
  { id: userId, email }: { id: string; email: string },
  purpose: LinkPurpose,
): Promise<boolean> {
  // Links that never left do not count, and the new one takes the place of any that is still failing.
  const topic = `${purpose}:${userId}`;
  await links(db).deleteMany({ _id: { $in: await mail.cancelUnsent(topic) } });

  const token = randomBytes(32).toString('base64url');
  const _id = hashOfKey(token);
  const expiresAt = new Date(now() + LINK_LIFETIME_MINUTES[purpose] * MINUTE);
  const open = { userId, purpose, expiresAt: { $gt: new Date(now()) } };
  const quota = { owner: userId, counted: open, most: MAX_OPEN_LINKS };
  if (!(await insertIfRoom(links(db), { _id, userId, purpose, email, expiresAt }, quota)))
    return false;

  const { subject, text } = emailsFrom(await readVenueName(db))[purpose];
  await mail.post({
    id: _id,
    to: email,
    subject,
    // A time, not a duration, because the e-mail may be late.
    text: `${text}\n\nThis link works once, until ${inUtc(expiresAt.getTime())}:`,
    path: `${LINK_PATHS[purpose]}#${token}`,
    priority: 'link',
    topic,
    giveUpAt: expiresAt.getTime() - TIME_TO_OPEN_MS,
  });
  wake(MAIL_JOB);
  return true;
}

export async function findLink(
  { db, now }: Deps,
  token: string,
  purpose: LinkPurpose,
): Promise<LinkRow> {
  const link = await links(db).findById(hashOfKey(token)).lean();
  if (link?.purpose !== purpose || link.expiresAt.getTime() <= now()) throw linkExpired();
  // It speaks for the address to which it went, and the account may have left that.
  const { userId: _id, email } = link;
  const address = purpose === 'change' ? { 'emailChange.email': email } : { email };
  if (email && !(await users(db).exists({ _id, ...address }))) throw linkExpired();
  return link;
}

/** Of two callers with one link, only one gets past this. */
export async function consumeLink(db: Connection, { _id }: LinkRow): Promise<void> {
  const { deletedCount } = await links(db).deleteOne({ _id });
  if (deletedCount === 0) throw linkExpired();
}

export async function cancelLinks(
  db: Connection,
  userId: string,
  purpose: LinkPurpose,
): Promise<void> {
  await links(db).deleteMany({ userId, purpose });
}
