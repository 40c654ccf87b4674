// Using a passkey: to sign in, or to show again who holds a session.
import type { Session } from '../../../http/sessions.ts';
import type { Assertion, RequestOptions } from '../../../shared/endpoints/webauthn.ts';
import { HunchError } from '../../../shared/errors.ts';
import type { Deps } from '../../deps.ts';
import { passkeys, type PasskeyRow } from '../tables.ts';
import { consumeChallenge, descriptorsOf, issueChallenge, type Ceremony } from './challenges.ts';
import type { RelyingParty } from './relying-party.ts';
import { verifyAssertion } from './webauthn.ts';

const SIGNING_IN: Ceremony = { purpose: 'sign in', sessionId: null };
const NOT_ACCEPTED = 'The passkey was not accepted. Try again, or use your password.';
const UNKNOWN = 'No account has this passkey. Log in with your password, then add it again.';

interface Holder {
  userId: string;
  sessionId: string;
}

/** With no holder it is for signing in, and the browser offers whichever passkeys it has. */
export async function requestAssertion(
  deps: Deps,
  party: RelyingParty,
  holder?: Holder,
): Promise<RequestOptions> {
  const ceremony: Ceremony = holder
    ? { purpose: 'reauthenticate', sessionId: holder.sessionId }
    : SIGNING_IN;
  return {
    ...(await issueChallenge(deps, ceremony)),
    rpId: party.id,
    allowCredentials: holder ? await descriptorsOf(deps, holder.userId) : [],
    userVerification: 'required',
  };
}

async function accept(
  deps: Deps,
  party: RelyingParty,
  ceremony: Ceremony,
  assertion: Assertion,
  passkey: PasskeyRow,
): Promise<boolean> {
  const challenge = await consumeChallenge(deps, ceremony, assertion);
  if (!challenge) return false;
  const counter = await verifyAssertion(party, challenge._id, assertion, passkey);
  if (counter === undefined) return false;
  const use = { $max: { counter }, $set: { lastUsedAt: new Date(deps.now()) } };
  return (await passkeys(deps.db).updateOne({ _id: passkey._id }, use)).matchedCount === 1;
}

/** Answers with the passkey's id. */
export async function requirePasskey(
  deps: Deps,
  party: RelyingParty,
  { userId, sessionId }: Holder,
  assertion: Assertion,
): Promise<string> {
  const passkey = await passkeys(deps.db).findOne({ credentialId: assertion.id, userId }).lean();
  const ceremony: Ceremony = { purpose: 'reauthenticate', sessionId };
  if (passkey && (await accept(deps, party, ceremony, assertion, passkey))) return passkey._id;
  throw new HunchError('wrong_passkey', NOT_ACCEPTED);
}

/** Answers with the account's id. */
export async function signInWithPasskey(
  deps: Deps,
  party: RelyingParty,
  session: Session,
  assertion: Assertion,
): Promise<string> {
  const passkey = await passkeys(deps.db).findOne({ credentialId: assertion.id }).lean();
  if (!passkey) throw new HunchError('invalid_credentials', UNKNOWN);
  if (!(await accept(deps, party, SIGNING_IN, assertion, passkey))) {
    throw new HunchError('invalid_credentials', NOT_ACCEPTED);
  }
  await session.start(passkey.userId, 'passkey');
  // Whatever removes a passkey then ends sessions, and may have done so too early to end this one.
  if (await passkeys(deps.db).exists({ _id: passkey._id })) return passkey.userId;
  await session.end();
  throw new HunchError('invalid_credentials', UNKNOWN);
}
