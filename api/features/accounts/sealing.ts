// Encrypts what Hunch must be able to read back, so that a copy of the database does not reveal it.
import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto';
import type { Chain } from '../../solana/index.ts';

const CIPHER = 'aes-256-gcm';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** From the treasury's key, the one secret that cannot change in the life of a database. */
function keyOf({ treasury }: Chain): Buffer {
  return Buffer.from(hkdfSync('sha256', treasury.secretKey, '', 'hunch two-factor secrets', 32));
}

/** It opens only for the same owner, so it cannot be copied to another account's row. */
export function seal(chain: Chain, owner: string, text: string): string {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, keyOf(chain), nonce).setAAD(Buffer.from(owner));
  const parts = [nonce, cipher.update(text), cipher.final(), cipher.getAuthTag()];
  return Buffer.concat(parts).toString('base64');
}

export function unseal(chain: Chain, owner: string, sealed: string): string {
  const bytes = Buffer.from(sealed, 'base64');
  const cipher = createDecipheriv(CIPHER, keyOf(chain), bytes.subarray(0, NONCE_BYTES))
    .setAAD(Buffer.from(owner))
    .setAuthTag(bytes.subarray(-TAG_BYTES));
  const text = cipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES));
  return Buffer.concat([text, cipher.final()]).toString();
}
