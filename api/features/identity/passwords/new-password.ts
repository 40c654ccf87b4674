// The two ways to a new password: by showing again who you are, or with a link sent by mail.
import { revokeAllKeys } from '../../../http/keys.ts';
import type { Session } from '../../../http/sessions.ts';
import { HunchError } from '../../../shared/errors.ts';
import type { Deps } from '../../deps.ts';
import { findUserByEmail, getUser } from '../accounts/users.ts';
import { alertOwner, noteOnPasskeys } from '../alerts.ts';
import { cancelLinks, findLink, mailLink, requireMail, consumeLink } from '../email/links.ts';
import { requireBothFactors, type SignedInCall } from '../reauthentication.ts';
import { changeCredentials } from '../sessions/sessions.ts';
import { requireCode } from '../two-factor/codes.ts';
import { removeWaitingDestinations } from '../wallets/destinations.ts';
import { hashPassword } from './passwords.ts';

export async function changePassword(
  deps: Deps,
  call: SignedInCall<{ newPassword: string; keepApiKeys: boolean; keepPasskeys: boolean }>,
): Promise<void> {
  const { db } = deps;
  const { session, input } = call;
  const { id: userId, lockChanges = null } = await getUser(db, call.user.id);
  const passkeyId = await requireBothFactors(deps, call);

  const passwordHash = await hashPassword(input.newPassword);
  // Whoever knew the old password must not be able to undo a reset that ran beside this.
  const expected = { _id: userId, lockChanges };
  const kept = { passkeyId, allPasskeys: input.keepPasskeys };
  const changed = await changeCredentials(db, session, expected, { passwordHash }, kept);
  if (!changed) throw new HunchError('wrong_password', 'The account has just changed. Try again.');
  await cancelLinks(db, userId, 'reset');
  if (!input.keepApiKeys) await revokeAllKeys(db, userId);
  const keys = input.keepApiKeys ? 'still work' : 'were revoked';
  await alertOwner(deps, userId, {
    title: 'Your password was changed',
    body: `Your other devices were signed out, and any API keys ${keys}.${noteOnPasskeys(changed.passkeysRemoved)}`,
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
  { token, newPassword, code }: { token: string; newPassword: string; code?: string | undefined },
): Promise<string> {
  const { db } = deps;
  const link = await findLink(deps, token, 'reset');
  const { userId } = link;
  // Before the link is spent, so that a missing or mistyped code costs no second e-mail.
  await requireCode(deps, userId, code);
  await consumeLink(db, link);

  const passwordHash = await hashPassword(newPassword);
  const removed = await removeWaitingDestinations(deps, userId);
  const change = { passwordHash, emailVerified: true };
  const changed = await changeCredentials(db, session, { _id: userId }, change);
  await Promise.all([cancelLinks(db, userId, 'reset'), revokeAllKeys(db, userId)]);
  const wallets =
    removed > 0 ? ' Wallets and saved addresses too new to be paid were removed.' : '';
  await alertOwner(deps, userId, {
    title: 'Your password was reset',
    body: `Your other devices were signed out, and any API keys were revoked.${noteOnPasskeys(changed?.passkeysRemoved)}${wallets} A proven wallet can still sign in, so remove any that is not yours.`,
    path: '/settings/wallets',
  });
  return userId;
}
