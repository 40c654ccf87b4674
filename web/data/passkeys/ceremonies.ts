// Asks the device to make or to use a passkey.
import {
  startAuthentication,
  startRegistration,
  type PublicKeyCredentialCreationOptionsJSON,
  type PublicKeyCredentialRequestOptionsJSON,
} from '@simplewebauthn/browser';
import type { Assertion, CreationOptions, RequestOptions } from '#shared/endpoints/webauthn';
import { api } from '../api/client.ts';
import { refreshSecurity } from '../queries/security.ts';
import { setUser } from '../session/session.ts';

/** The device gave no passkey, so nothing was sent. */
export class PasskeyError extends Error {}

/** Browsers do not tell a cancelled prompt from a missing passkey, so that no site can probe. */
function assertWith(options: RequestOptions): Promise<Assertion> {
  const optionsJSON = options as PublicKeyCredentialRequestOptionsJSON;
  return startAuthentication({ optionsJSON }).catch((cause: unknown) => {
    throw new PasskeyError('No passkey was used. Try again, or use your password.', { cause });
  });
}

export async function signInWithPasskey(): Promise<void> {
  const passkey = await assertWith(await api.call('POST /api/auth/passkey/challenge'));
  await setUser(await api.call('POST /api/auth/passkey', { passkey }));
}

/** What one request can carry in place of the password and code. */
export async function askForPasskey(): Promise<Assertion> {
  return assertWith(await api.call('POST /api/user/passkeys/challenge'));
}

export async function addPasskey(options: CreationOptions): Promise<void> {
  const optionsJSON = options as PublicKeyCredentialCreationOptionsJSON;
  const credential = await startRegistration({ optionsJSON }).catch((cause: unknown) => {
    const isKnown = cause instanceof Error && cause.name === 'InvalidStateError';
    const message = isKnown ? 'This device already has your passkey.' : 'No passkey was created.';
    throw new PasskeyError(message, { cause });
  });
  await setUser(await api.call('POST /api/user/passkeys', { credential }));
  refreshSecurity();
}
