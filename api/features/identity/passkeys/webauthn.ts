// Checks what an authenticator has signed. The library throws at whatever is wrong with it, and is
// loaded on first use, since its certificate parsers would slow every start.
import type {
  AuthenticationResponseJSON,
  VerifyAuthenticationResponseOpts,
} from '@simplewebauthn/server';
import type { Assertion, Attestation } from '../../../shared/endpoints/webauthn.ts';
import type { PasskeyRow } from '../tables.ts';
import type { RelyingParty } from './relying-party.ts';

/** Ed25519, ES256 and RS256, by their COSE numbers. */
export const ALGORITHMS = [-8, -7, -257];

type Key = Pick<PasskeyRow, 'credentialId' | 'publicKey' | 'counter' | 'synced'>;

type Checks = Omit<VerifyAuthenticationResponseOpts, 'response' | 'credential'>;

function checksOf({ id, origin }: RelyingParty, challenge: string): Checks {
  return {
    expectedChallenge: challenge,
    expectedOrigin: origin,
    expectedRPID: id,
    // The device's PIN or biometric is what lets a passkey stand for the code too.
    requireUserVerification: true,
  };
}

function envelopeOf(id: string): Omit<AuthenticationResponseJSON, 'response'> {
  return { id, rawId: id, type: 'public-key', clientExtensionResults: {} };
}

/** The challenge that it claims to answer. */
export function challengeIn({ response }: Assertion | Attestation): string | undefined {
  try {
    const text = Buffer.from(response.clientDataJSON, 'base64url').toString();
    const { challenge } = JSON.parse(text) as { challenge: unknown };
    return typeof challenge === 'string' ? challenge : undefined;
  } catch {
    return undefined;
  }
}

/** The new passkey, if all is right. */
export async function verifyAttestation(
  party: RelyingParty,
  challenge: string,
  { id, response: { clientDataJSON, attestationObject } }: Attestation,
): Promise<Key | undefined> {
  const { verifyRegistrationResponse } = await import('@simplewebauthn/server');
  const { decodeAttestationObject } = await import('@simplewebauthn/server/helpers');
  try {
    // Hunch asks for no certificate, and checking one would fetch the addresses that it names.
    const decoded = decodeAttestationObject(Buffer.from(attestationObject, 'base64url'));
    const hasCertificate = decoded.get('attStmt').get('x5c') !== undefined;
    if (hasCertificate || !['none', 'packed'].includes(decoded.get('fmt'))) return undefined;

    const { verified, registrationInfo } = await verifyRegistrationResponse({
      ...checksOf(party, challenge),
      response: { ...envelopeOf(id), response: { clientDataJSON, attestationObject } },
      supportedAlgorithmIDs: ALGORITHMS,
    });
    if (!verified || registrationInfo.credential.id !== id) return undefined;
    return {
      credentialId: id,
      publicKey: Buffer.from(registrationInfo.credential.publicKey).toString('base64url'),
      counter: registrationInfo.credential.counter,
      synced: registrationInfo.credentialDeviceType === 'multiDevice',
    };
  } catch {
    return undefined;
  }
}

/** The authenticator's new count of signatures, if all is right. */
export async function verifyAssertion(
  party: RelyingParty,
  challenge: string,
  { id, response }: Assertion,
  { publicKey, counter }: Key,
): Promise<number | undefined> {
  const { verifyAuthenticationResponse } = await import('@simplewebauthn/server');
  const result = await verifyAuthenticationResponse({
    ...checksOf(party, challenge),
    response: { ...envelopeOf(id), response },
    credential: { id, counter, publicKey: Buffer.from(publicKey, 'base64url') },
  }).catch(() => undefined);
  return result?.verified ? result.authenticationInfo.newCounter : undefined;
}
