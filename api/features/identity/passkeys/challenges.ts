import { randomBytes } from 'node:crypto';
import type { Assertion, Attestation, RequestOptions } from '../../../shared/endpoints/webauthn.ts';
import { MINUTE } from '../../../shared/time.ts';
import type { Deps } from '../../deps.ts';
import { passkeyChallenges, passkeys, type PasskeyChallengeRow } from '../tables.ts';
import { challengeIn } from './webauthn.ts';

export const PASSKEY_CHALLENGE_LIFETIME_MS = 5 * MINUTE;

/** A challenge is good only for what it was asked for, and in the session that asked. */
export type Ceremony = Pick<PasskeyChallengeRow, 'purpose' | 'sessionId'>;

export async function issueChallenge(
  { db, now }: Deps,
  ceremony: Omit<PasskeyChallengeRow, '_id' | 'expiresAt'>,
): Promise<{ challenge: string; timeout: number }> {
  const challenge = randomBytes(32).toString('base64url');
  const expiresAt = new Date(now() + PASSKEY_CHALLENGE_LIFETIME_MS);
  await passkeyChallenges(db).create({ _id: challenge, ...ceremony, expiresAt });
  return { challenge, timeout: PASSKEY_CHALLENGE_LIFETIME_MS };
}

/** Uses up the open challenge that this claims to answer, whether or not it does. */
export async function consumeChallenge(
  { db, now }: Deps,
  ceremony: Ceremony,
  answer: Assertion | Attestation,
): Promise<PasskeyChallengeRow | null> {
  const _id = challengeIn(answer);
  if (_id === undefined) return null;
  const open = { _id, ...ceremony, expiresAt: { $gt: new Date(now()) } };
  return passkeyChallenges(db).findOneAndDelete(open).lean();
}

/** The account's passkeys, as a browser is told of them. */
export async function descriptorsOf(
  { db }: Deps,
  userId: string,
): Promise<RequestOptions['allowCredentials']> {
  const rows = await passkeys(db).find({ userId }).lean();
  return rows.map(({ credentialId: id, transports }) => ({ type: 'public-key', id, transports }));
}
