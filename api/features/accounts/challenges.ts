import { randomBytes } from 'node:crypto';
import { MINUTE } from '../../shared/durations.ts';
import type { Deps } from '../deps.ts';
import { challenges, type ChallengeRow } from './models.ts';
import { isSignedBy } from './signatures.ts';
import { getUser } from './users.ts';

export const CHALLENGE_LIFETIME_MS = 5 * MINUTE;
export const MAX_OPEN_CHALLENGES = 10;

/** With an account, the purpose is to prove the wallet; with none, to sign in. */
export type Subject = Pick<ChallengeRow, 'walletAddress' | 'userId'>;

function openChallenges(
  { db, now }: Deps,
  { walletAddress, userId }: Subject,
): Promise<ChallengeRow[]> {
  return challenges(db)
    .find({ walletAddress, userId, expiresAt: { $gt: new Date(now()) } })
    .sort({ expiresAt: -1 })
    .lean();
}

async function purposeAndAccount({ db }: Deps, userId: string | null): Promise<string[]> {
  // Anyone may ask for a wallet's sign-in challenge, so it must not say whose wallet that is.
  if (userId === null) return ['Purpose: sign in', 'Account: the one that has proven this wallet'];
  const { email } = await getUser(db, userId);
  return ['Purpose: prove that this wallet is yours', `Account: ${email} (${userId})`];
}

/** The message to sign. Earlier ones stay good, so nobody can spoil another's by asking. */
export async function issueChallenge(deps: Deps, subject: Subject, site: string): Promise<string> {
  // An answer is checked against every open challenge, so past a few the newest is given again.
  const open = await openChallenges(deps, subject);
  const newest = open.length >= MAX_OPEN_CHALLENGES ? open[0] : undefined;
  if (newest && newest.expiresAt.getTime() - deps.now() > CHALLENGE_LIFETIME_MS / 2) {
    return newest.message;
  }

  const nonce = randomBytes(16).toString('hex');
  const expiresAt = new Date(deps.now() + CHALLENGE_LIFETIME_MS);
  const message = [
    `Hunch at ${site} asks for your signature. It moves no money.`,
    'Sign only if that is the site you are on.',
    '',
    ...(await purposeAndAccount(deps, subject.userId)),
    `Wallet: ${subject.walletAddress}`,
    `Nonce: ${nonce}`,
    `Expires: ${expiresAt.toISOString()}`,
  ].join('\n');
  await challenges(deps.db).create({ _id: nonce, ...subject, message, expiresAt });
  return message;
}

/** The open challenge that the signature answers, if there is one. */
export async function findAnswered(
  deps: Deps,
  subject: Subject,
  signature: string,
): Promise<ChallengeRow | undefined> {
  const open = await openChallenges(deps, subject);
  return open.find(({ message }) => isSignedBy(subject.walletAddress, message, signature));
}

/** False if somebody else has just used it up. */
export async function spendChallenge({ db }: Deps, { _id }: ChallengeRow): Promise<boolean> {
  const { deletedCount } = await challenges(db).deleteOne({ _id });
  return deletedCount === 1;
}
