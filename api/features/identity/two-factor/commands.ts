// Turns the second factor on and off.
import { Secret, TOTP } from 'otpauth';
import { currentSessionId, type Session } from '../../../http/sessions.ts';
import { cipherFor } from '../../../platform/encryption.ts';
import { HunchError } from '../../../shared/errors.ts';
import { MINUTE } from '../../../shared/time.ts';
import type { Deps } from '../../deps.ts';
import { getUser } from '../accounts/users.ts';
import { alertOwner, noteOnPasskeys } from '../alerts.ts';
import { requireFirstFactor, type SignedInCall } from '../reauthentication.ts';
import { changeCredentials } from '../sessions/sessions.ts';
import { issuerName } from '../site.ts';
import { users, type TwoFactor } from '../tables.ts';
import { newRecoveryCodes, timeStepOf } from './codes.ts';

export const SETUP_LIFETIME_MS = 15 * MINUTE;
const SECRET_BYTES = 20;

/** Nothing changes for the account until a first code shows that the app has the secret. */
export async function setUpTwoFactor(
  deps: Deps,
  call: SignedInCall,
): Promise<{ secret: string; uri: string }> {
  const { db, chain, now } = deps;
  const userId = call.user.id;
  const { passkeyId } = await requireFirstFactor(deps, call);
  const { email, hasTwoFactor } = await getUser(db, userId);
  if (hasTwoFactor) throw new HunchError('two_factor_on', 'Two-factor codes are already on.');

  const secret = new Secret({ size: SECRET_BYTES });
  const twoFactorSetup = {
    sealedSecret: cipherFor('two-factor secrets', chain).encrypt(userId, secret.base32),
    sessionId: await currentSessionId(call.session),
    expiresAt: now() + SETUP_LIFETIME_MS,
    passkeyId,
  };
  await users(db).updateOne({ _id: userId }, { twoFactorSetup });
  const issuer = await issuerName(deps);
  return { secret: secret.base32, uri: new TOTP({ issuer, label: email, secret }).toString() };
}

/** Answers with the recovery codes. */
export async function turnOnTwoFactor(
  deps: Deps,
  session: Session,
  userId: string,
  code: string,
): Promise<string[]> {
  const { db, now } = deps;
  const expired = new HunchError('setup_expired', 'This setup has expired. Start it again.');
  const setup = (await users(db).findById(userId, { twoFactorSetup: 1 }).lean())?.twoFactorSetup;
  const sessionId = await currentSessionId(session);
  if (setup?.sessionId !== sessionId || setup.expiresAt <= now()) throw expired;

  const { sealedSecret, passkeyId } = setup;
  const lastStep = timeStepOf(deps, userId, sealedSecret, code);
  if (lastStep === undefined) {
    const message = "That code is not correct. Check that your phone's clock is set automatically.";
    throw new HunchError('wrong_code', message);
  }
  const { codes, hashes } = newRecoveryCodes(userId);
  const unused = { lastUse: null, guesses: 0, nextGuessAt: 0 };
  const twoFactor: TwoFactor = { sealedSecret, lastStep, recoveryHashes: hashes, ...unused };
  const expected = {
    _id: userId,
    'twoFactorSetup.sealedSecret': sealedSecret,
    twoFactor: { $exists: false },
  };
  const change = { $set: { twoFactor }, $unset: { twoFactorSetup: 1 } };
  const changed = await changeCredentials(db, session, expected, change, { passkeyId });
  if (!changed) throw expired;
  await alertOwner(deps, userId, {
    title: 'Two-factor codes are on',
    body: `Logging in and withdrawing now need a code. Your other devices were signed out.${noteOnPasskeys(changed.passkeysRemoved)}`,
  });
  return codes;
}

async function requireOwnerWithCodes(deps: Deps, call: SignedInCall): Promise<void> {
  const { requireSecondFactor } = await requireFirstFactor(deps, call);
  if (!(await getUser(deps.db, call.user.id)).hasTwoFactor) {
    throw new HunchError('two_factor_off', 'Two-factor codes are not on.');
  }
  await requireSecondFactor();
}

/** For a caller who has made sure that it is the owner who asks. */
export async function removeTwoFactor(deps: Deps, userId: string): Promise<void> {
  await users(deps.db).updateOne({ _id: userId }, { $unset: { twoFactor: 1 } });
  await alertOwner(deps, userId, {
    title: 'Two-factor codes are off',
    body: 'Logging in and withdrawing no longer need a code.',
  });
}

export async function turnOffTwoFactor(deps: Deps, call: SignedInCall): Promise<void> {
  await requireOwnerWithCodes(deps, call);
  await removeTwoFactor(deps, call.user.id);
}

export async function renewRecoveryCodes(deps: Deps, call: SignedInCall): Promise<string[]> {
  await requireOwnerWithCodes(deps, call);
  const userId = call.user.id;
  const { codes, hashes } = newRecoveryCodes(userId);
  await users(deps.db).updateOne(
    { _id: userId, twoFactor: { $exists: true } },
    { 'twoFactor.recoveryHashes': hashes },
  );
  await alertOwner(deps, userId, {
    title: 'You have new recovery codes',
    body: 'The earlier ones no longer work.',
  });
  return codes;
}
