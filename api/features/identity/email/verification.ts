import { HunchError } from '../../../shared/errors.ts';
import type { Deps } from '../../deps.ts';
import { getUser } from '../accounts/users.ts';
import { users } from '../tables.ts';
import { findLink, mailLink, MAX_OPEN_LINKS, requireMail, consumeLink } from './links.ts';

export async function askForVerification(deps: Deps, userId: string): Promise<void> {
  requireMail(deps);
  const user = await getUser(deps.db, userId);
  if (user.emailVerified || (await mailLink(deps, user, 'verify'))) return;
  const message = `${MAX_OPEN_LINKS} links from the last day are sent or on their way, and any of them works.`;
  throw new HunchError('limit_reached', message);
}

export async function verifyEmail(deps: Deps, token: string): Promise<void> {
  const link = await findLink(deps, token, 'verify');
  await consumeLink(deps.db, link);
  await users(deps.db).updateOne({ _id: link.userId }, { emailVerified: true });
}
