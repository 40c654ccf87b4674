import { z } from 'zod';
import { bothFactors, firstFactor, userView } from './accounts.ts';
import { endpoint } from './endpoint.ts';
import { nothing, resourceId, timestamp } from './fields.ts';
import { assertion, attestation, creationOptions, requestOptions } from './webauthn.ts';

export const passkeyView = z.object({
  id: z.string(),
  device: z.string().nullable().describe('Where it was added, as the client described itself'),
  synced: z.boolean().describe('A password manager may have copied it to other devices'),
  createdAt: timestamp,
  lastUsedAt: timestamp.nullable(),
});

export const passkeyEndpoints = {
  passkeyLoginChallenge: endpoint({
    route: 'POST /api/auth/passkey/challenge',
    access: 'public',
    summary: 'Get the challenge to answer to sign in with a passkey',
    input: nothing,
    output: requestOptions,
    rateLimit: 'credentials',
    repeat: 'harmless',
  }),
  passkeyLogin: endpoint({
    route: 'POST /api/auth/passkey',
    access: 'public',
    summary: 'Sign in with a passkey, which needs no code',
    input: z.object({ passkey: assertion }),
    output: userView,
    rateLimit: 'credentials',
  }),
  passkeyChallenge: endpoint({
    route: 'POST /api/user/passkeys/challenge',
    access: 'user',
    summary: 'Get a challenge, whose answer stands once for the password and code',
    input: nothing,
    output: requestOptions,
    rateLimit: 'credentials',
    repeat: 'harmless',
  }),
  setUpPasskey: endpoint({
    route: 'POST /api/user/passkeys/setup',
    access: 'user',
    summary: 'Get the options with which this session may create one passkey',
    input: z.object(bothFactors),
    output: creationOptions,
    rateLimit: 'credentials',
  }),
  addPasskey: endpoint({
    route: 'POST /api/user/passkeys',
    access: 'user',
    summary: 'Add the passkey that was created with those options',
    input: z.object({ credential: attestation }),
    output: userView,
    rateLimit: 'credentials',
  }),
  listPasskeys: endpoint({
    route: 'GET /api/user/passkeys',
    access: 'user',
    summary: "The account's passkeys",
    input: nothing,
    output: z.array(passkeyView),
  }),
  removePasskey: endpoint({
    route: 'POST /api/user/passkeys/:id/removal',
    access: 'user',
    summary: 'Remove a passkey, and end the other sessions that began with any',
    input: z.object({ id: resourceId, ...firstFactor }),
    output: userView,
    rateLimit: 'credentials',
  }),
};
