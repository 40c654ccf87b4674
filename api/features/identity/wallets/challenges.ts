import { randomBytes } from 'node:crypto';
import { createSignInMessageText } from '@solana/wallet-standard-util';
import type { Context } from 'koa';
import { readVenueName } from '../../../platform/venue/index.ts';
import { MINUTE } from '../../../shared/time.ts';
import type { Deps } from '../../deps.ts';
import { getUser } from '../accounts/users.ts';
import { siteOf } from '../site.ts';
import { challenges, type ChallengeRow } from '../tables.ts';
import { isSignedBy } from './signatures.ts';

export const CHALLENGE_LIFETIME_MS = 5 * MINUTE;
export const MAX_OPEN_CHALLENGES = 10;

/** One of these would make the message plain text to a wallet, which then checks no domain. */
const NOT_IN_A_STATEMENT = /[^\w.~:/?#[\]@!$&'()*+,;=-]/gu;

/** With an account, the purpose is to prove the wallet; with none, to sign in. */
type Subject = Pick<ChallengeRow, 'walletAddress' | 'userId'>;

function openChallenges(
  { db, now }: Deps,
  { walletAddress, userId }: Subject,
): Promise<ChallengeRow[]> {
  return challenges(db)
    .find({ walletAddress, userId, expiresAt: { $gt: new Date(now()) } })
    .sort({ expiresAt: -1 })
    .lean();
}

/** A name that a statement cannot spell, even without its accents, gives way to the site's domain. */
function spellInStatement(name: string, domain: string): string {
  const words = name.normalize('NFKD').replace(/\p{M}/gu, '').replaceAll('’', "'").split(' ');
  return words.some((word) => word.match(NOT_IN_A_STATEMENT)) ? domain : words.join(' ');
}

async function statementFor({ db }: Deps, userId: string | null, domain: string): Promise<string> {
  const name = spellInStatement(await readVenueName(db), domain);
  // Anyone may ask for a wallet's sign-in challenge, so it must not say whose wallet that is.
  if (userId === null) return `Sign in to the ${name} account that has proven this wallet.`;
  const email = (await getUser(db, userId)).email.replace(NOT_IN_A_STATEMENT, '?');
  return `Add this wallet to the ${name} account ${email} (${userId}), to sign in and withdraw.`;
}

/** A Sign In With Solana message. Earlier ones stay good, so nobody can spoil another's by asking. */
export async function issueChallenge(
  deps: Deps,
  subject: Subject,
  ctx: Context,
): Promise<{ message: string }> {
  const site = siteOf(deps.settings, ctx);
  const domain = site.slice(site.indexOf('://') + 3);
  // An answer is checked against every open challenge, so past a few the newest is given again.
  const open = await openChallenges(deps, subject);
  const newest = open.find(({ message }) => message.startsWith(`${domain} `));
  const isFresh = newest && newest.expiresAt.getTime() - deps.now() > CHALLENGE_LIFETIME_MS / 2;
  if (isFresh && open.length >= MAX_OPEN_CHALLENGES) return { message: newest.message };

  const nonce = randomBytes(16).toString('hex');
  const issuedAt = deps.now();
  const expiresAt = new Date(issuedAt + CHALLENGE_LIFETIME_MS);
  // With no chain id: a key is the same on every cluster, and a wallet set to another would warn.
  const message = createSignInMessageText({
    domain,
    address: subject.walletAddress,
    statement: `${await statementFor(deps, subject.userId, domain)} This moves no money.`,
    uri: site,
    version: '1',
    nonce,
    issuedAt: new Date(issuedAt).toISOString(),
    expirationTime: expiresAt.toISOString(),
  });
  await challenges(deps.db).create({ _id: nonce, ...subject, message, expiresAt });
  return { message };
}

/** The open challenge that the signature answers. Only a message that Hunch stored can be one. */
export async function findSignedChallenge(
  deps: Deps,
  subject: Subject,
  signature: string,
): Promise<ChallengeRow | undefined> {
  const open = await openChallenges(deps, subject);
  return open.find(({ message }) => isSignedBy(subject.walletAddress, message, signature));
}

/** False if somebody else has just used it up. */
export async function consumeChallenge({ db }: Deps, { _id }: ChallengeRow): Promise<boolean> {
  const { deletedCount } = await challenges(db).deleteOne({ _id });
  return deletedCount === 1;
}
