// The parts of WebAuthn's JSON forms that Hunch sends and reads.
import { z } from 'zod';

/** The standard's longest is 1,023 bytes. */
const MAX_CREDENTIAL_ID_LENGTH = 1_364;
const MAX_PART_LENGTH = 8_192;
const MAX_TRANSPORTS = 10;
const MAX_TRANSPORT_LENGTH = 20;

function base64Url(maxLength: number): z.ZodString {
  return z
    .string()
    .max(maxLength)
    .regex(/^[\w-]+$/, 'must be in base64url');
}

const id = base64Url(MAX_CREDENTIAL_ID_LENGTH);
const part = base64Url(MAX_PART_LENGTH);

export const assertion = z
  .object({
    id,
    response: z.object({ clientDataJSON: part, authenticatorData: part, signature: part }),
  })
  .describe("A passkey's answer to a challenge, as `PublicKeyCredential.toJSON()` gives it");

export const attestation = z
  .object({
    id,
    response: z.object({
      clientDataJSON: part,
      attestationObject: part,
      transports: z.array(base64Url(MAX_TRANSPORT_LENGTH)).max(MAX_TRANSPORTS).default([]),
    }),
  })
  .describe('A new passkey, as `PublicKeyCredential.toJSON()` gives it');

const type = z.literal('public-key');
const required = z.literal('required');
const descriptors = z.array(z.object({ type, id: z.string(), transports: z.array(z.string()) }));

export const requestOptions = z.object({
  challenge: z.string(),
  timeout: z.number(),
  rpId: z.string(),
  allowCredentials: descriptors,
  userVerification: required,
});

export const creationOptions = z.object({
  challenge: z.string(),
  timeout: z.number(),
  rp: z.object({ id: z.string(), name: z.string() }),
  user: z.object({ id: z.string(), name: z.string(), displayName: z.string() }),
  pubKeyCredParams: z.array(z.object({ type, alg: z.number() })),
  excludeCredentials: descriptors,
  authenticatorSelection: z.object({
    residentKey: required,
    requireResidentKey: z.literal(true),
    userVerification: required,
  }),
});

export type Assertion = z.output<typeof assertion>;
export type Attestation = z.output<typeof attestation>;
export type RequestOptions = z.output<typeof requestOptions>;
export type CreationOptions = z.output<typeof creationOptions>;
