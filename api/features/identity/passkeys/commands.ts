// Adds, lists and removes an account's passkeys.
import { currentSessionId } from '../../../http/sessions.ts';
import { duplicatedField } from '../../../platform/db/database.ts';
import { insertIfRoom } from '../../../platform/db/quota.ts';
import { newId } from '../../../platform/ids.ts';
import type { Attestation, CreationOptions } from '../../../shared/endpoints/webauthn.ts';
import { HunchError, invalidField } from '../../../shared/errors.ts';
import type { PasskeyView } from '../../../shared/views.ts';
import type { Deps } from '../../deps.ts';
import { getUser } from '../accounts/users.ts';
import { alertOwner } from '../alerts.ts';
import { requireBothFactors, requireFirstFactor, type SignedInCall } from '../reauthentication.ts';
import { describeDevice } from '../sessions/devices.ts';
import { endOtherSessions } from '../sessions/sessions.ts';
import { issuerName } from '../site.ts';
import { passkeys, type PasskeyRow } from '../tables.ts';
import { consumeChallenge, descriptorsOf, issueChallenge } from './challenges.ts';
import { requireRelyingParty } from './relying-party.ts';
import { ALGORITHMS, verifyAttestation } from './webauthn.ts';

export const MAX_PASSKEYS = 20;

const noRoom = (): HunchError =>
  new HunchError(
    'limit_reached',
    `An account can have ${MAX_PASSKEYS} passkeys. Remove one first.`,
  );
const expired = (): HunchError =>
  new HunchError('setup_expired', 'This setup has expired. Start it again.');

/** A passkey can withdraw, so it takes all that a withdrawal does, however new the session is. */
export async function setUpPasskey(deps: Deps, call: SignedInCall): Promise<CreationOptions> {
  const party = requireRelyingParty(deps.settings, call.ctx);
  const { id, email, lockChanges } = await getUser(deps.db, call.user.id);
  const excludeCredentials = await descriptorsOf(deps, id);
  if (excludeCredentials.length >= MAX_PASSKEYS) throw noRoom();
  await requireBothFactors(deps, call);

  const sessionId = await currentSessionId(call.session);
  return {
    ...(await issueChallenge(deps, { purpose: 'add', sessionId, lockChanges })),
    rp: { id: party.id, name: await issuerName(deps) },
    user: { id: Buffer.from(id).toString('base64url'), name: email, displayName: email },
    pubKeyCredParams: ALGORITHMS.map((alg) => ({ type: 'public-key', alg })),
    excludeCredentials,
    authenticatorSelection: {
      residentKey: 'required',
      requireResidentKey: true,
      userVerification: 'required',
    },
  };
}

async function insert({ db }: Deps, row: PasskeyRow): Promise<void> {
  const quota = { owner: row.userId, counted: { userId: row.userId }, most: MAX_PASSKEYS };
  const wasStored = await insertIfRoom(passkeys(db), row, quota).catch((error: unknown) => {
    throw duplicatedField(error) ? invalidField('credential', 'This passkey is in use.') : error;
  });
  if (!wasStored) throw noRoom();
}

export async function addPasskey(
  deps: Deps,
  { user, session, ctx }: Omit<SignedInCall, 'input'>,
  attestation: Attestation,
): Promise<void> {
  const { db, now, settings } = deps;
  const party = requireRelyingParty(settings, ctx);
  const sessionId = await currentSessionId(session);
  const challenge = await consumeChallenge(deps, { purpose: 'add', sessionId }, attestation);
  if (!challenge) throw expired();
  const key = await verifyAttestation(party, challenge._id, attestation);
  if (!key) throw invalidField('credential', 'This passkey could not be verified.');

  const _id = newId();
  const device = describeDevice(ctx.get('User-Agent'));
  const { transports } = attestation.response;
  const times = { createdAt: new Date(now()), lastUsedAt: null };
  await insert(deps, { _id, userId: user.id, device, transports, ...key, ...times });
  // A reset that ran beside this may have removed passkeys too early to remove this one.
  if ((await getUser(db, user.id)).lockChanges !== challenge.lockChanges) {
    await passkeys(db).deleteOne({ _id });
    throw expired();
  }
  // The device is left out, since a thief would choose its name.
  await alertOwner(deps, user.id, {
    title: 'A passkey was added to your account',
    body: 'It can sign in and withdraw, with no password or code.',
  });
}

export async function listPasskeys({ db }: Deps, userId: string): Promise<PasskeyView[]> {
  const rows = await passkeys(db).find({ userId }).sort('createdAt').lean();
  return rows.map(({ _id, device, synced, createdAt, lastUsedAt }) => ({
    id: _id,
    device,
    synced,
    createdAt: createdAt.toISOString(),
    lastUsedAt: lastUsedAt?.toISOString() ?? null,
  }));
}

export async function removePasskey(deps: Deps, call: SignedInCall, _id: string): Promise<void> {
  const userId = call.user.id;
  await requireFirstFactor(deps, call);
  const { deletedCount } = await passkeys(deps.db).deleteOne({ _id, userId });
  if (deletedCount === 0) throw new HunchError('not_found', 'You have no such passkey.');
  await endOtherSessions(deps.db, call.session, userId, { provedBy: 'passkey' });
  await alertOwner(deps, userId, {
    title: 'A passkey was removed from your account',
    body: 'Your other devices that signed in with a passkey were signed out.',
  });
}
