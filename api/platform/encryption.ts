// Encrypts what Hunch must be able to read back, so that a copy of the database does not reveal it.
import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto';

const CIPHER = 'aes-256-gcm';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** Each has a key of its own, derived from these words, so they must never change. */
type Purpose =
  'two-factor secrets' | 'mail outbox' | 'push key' | 'write receipts' | 'former treasury keys';

/** A text decrypts only for the `owner` that it was encrypted for, so no other row can use it. */
export interface Cipher {
  encrypt: (owner: string, text: string) => string;
  decrypt: (owner: string, encrypted: string) => string;
}

type Secret = Uint8Array | string;

interface Keys {
  treasury: { secretKey: Uint8Array };
  formerTreasuries: { secretKey: Uint8Array }[];
}

function decryptWith(key: Buffer, owner: string, bytes: Buffer): string {
  const cipher = createDecipheriv(CIPHER, key, bytes.subarray(0, NONCE_BYTES))
    .setAAD(Buffer.from(owner))
    .setAuthTag(bytes.subarray(-TAG_BYTES));
  const text = cipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES));
  return Buffer.concat([text, cipher.final()]).toString();
}

/** From the treasury's key. What a former one encrypted still decrypts. */
export function cipherFor(purpose: Purpose, { treasury, formerTreasuries }: Keys): Cipher {
  const former = formerTreasuries.map(({ secretKey }) => secretKey);
  return cipherFrom(purpose, treasury.secretKey, former);
}

export function cipherFrom(purpose: Purpose, secret: Secret, formerSecrets: Secret[] = []): Cipher {
  const derive = (from: Secret): Buffer =>
    Buffer.from(hkdfSync('sha256', from, '', `hunch ${purpose}`, 32));
  const key = derive(secret);
  return {
    encrypt(owner, text) {
      const nonce = randomBytes(NONCE_BYTES);
      const cipher = createCipheriv(CIPHER, key, nonce).setAAD(Buffer.from(owner));
      const parts = [nonce, cipher.update(text), cipher.final(), cipher.getAuthTag()];
      return Buffer.concat(parts).toString('base64');
    },
    decrypt(owner, encrypted) {
      const bytes = Buffer.from(encrypted, 'base64');
      for (const former of formerSecrets) {
        try {
          return decryptWith(derive(former), owner, bytes);
        } catch {
          // Its tag does not match, so a later key encrypted it.
        }
      }
      return decryptWith(key, owner, bytes);
    },
  };
}
