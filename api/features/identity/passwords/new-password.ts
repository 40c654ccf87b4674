// The two ways to a new password: with the old one, or with a link sent by mail.
import { revokeAllKeys } from '../../../http/keys.ts';
import type { Session } from '../../../http/sessions.ts';
import { HunchError } from '../../../shared/errors.ts';
import type { Deps } from '../../deps.ts';
import { findUserByEmail, getUser } from '../accounts/users.ts';
import { alertOwner } from '../alerts.ts';
import { cancelLinks, findLink, mailLink, requireMail, consumeLink } from '../email/links.ts';
import { changeCredentials } from '../sessions/sessions.ts';
import { requireCode } from '../two-factor/codes.ts';
import { removeWaitingDestinations } from '../wallets/destinations.ts';
import { hashPassword, requirePassword } from './passwords.ts';

interface NewPassword {
  newPassword: string;
  code?: string | undefined;
}

export async function changePassword(
  deps: Deps,
  session: Session,
  userId: string,
  input: NewPassword & { password: string; keepApiKeys: boolean },
): Promise<void> {
  const { db } = deps;
  const { lockChanges = null } = await getUser(db, userId);
  await requirePassword(deps, userId, input.password);
  await requireCode(deps, userId, input.code);

  const passwordHash = await hashPassword(input.newPassword);
  // Whoever knew the old password must not be able to undo a reset that ran beside this.
  if (!(await changeCredentials(db, session, { _id: userId, lockChanges }, { passwordHash }))) {
    throw new HunchError('wrong_password', 'The account has just changed. Try again.');
  }
  await cancelLinks(db, userId, 'reset');
  if (!input.keepApiKeys) await revokeAllKeys(db, userId);
  const keys = input.keepApiKeys ? 'still work' : 'were revoked';
  await alertOwner(deps, userId, {
    title: 'Your password was changed',
    body: `Your other devices were signed out, and any API keys ${keys}.`,
  });
}

/** Answers before it has looked, so that not even its speed tells who has an account. */
export function askForReset(deps: Deps, email: string): void {
  requireMail(deps);
  findUserByEmail(deps.db, email)
    .then((user) => user?.canSignIn && mailLink(deps, user, 'reset'))
    .catch((error: unknown) => deps.log.warn({ err: error }, 'A reset link could not be made'));
}

/** Shuts out whoever else may have had the account. Answers with its id. */
export async function resetPassword(
  deps: Deps,
  session: Session,
  { token, newPassword, code }: NewPassword & { token: string },
): Promise<string> {
  const { db } = deps;
  const link = await findLink(deps, token, 'reset');
  const { userId } = link;
  // Before the link is spent, so that a missing or mistyped code costs no second e-mail.
  await requireCode(deps, userId, code);
  await consumeLink(db, link);

  const passwordHash = await hashPassword(newPassword);
  const removed = await removeWaitingDestinations(deps, userId);
  await changeCredentials(db, session, { _id: userId }, { passwordHash, emailVerified: true });
  await Promise.all([cancelLinks(db, userId, 'reset'), revokeAllKeys(db, userId)]);
  const wallets =
    removed > 0 ? ' Wallets and saved addresses too new to be paid were removed.' : '';
  await alertOwner(deps, userId, {
    title: 'Your password was reset',
    body: `Your other devices were signed out, and any API keys were revoked.${wallets} A proven wallet can still sign in, so remove any that is not yours.`,
    path: '/settings/wallets',
  });
  return userId;
}
