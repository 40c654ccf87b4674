import { createPublicKey, verify } from 'node:crypto';
import bs58 from 'bs58';

const FIELD_PRIME = 2n ** 255n - 19n;
const ORDER_8_Y = 0x05fc536d880238b13933c6d305acdfd5f098eff289f4c345b027b2c28f95e826n;
const SMALL_ORDER_YS = new Set([0n, 1n, FIELD_PRIME - 1n, ORDER_8_Y, FIELD_PRIME - ORDER_8_Y]);

/** Anyone can make a signature that verifies under one of these eight keys. */
function hasSmallOrder(key: Uint8Array): boolean {
  const encoded = BigInt(`0x${Buffer.from(key).reverse().toString('hex')}`);
  return SMALL_ORDER_YS.has(BigInt.asUintN(255, encoded) % FIELD_PRIME);
}

/** Checks a base58 Ed25519 signature over a message's UTF-8. An address off the curve has none. */
export function isSignedBy(walletAddress: string, message: string, signature: string): boolean {
  const bytes = bs58.decode(walletAddress);
  if (hasSmallOrder(bytes)) return false;
  const key = createPublicKey({
    format: 'jwk',
    key: { kty: 'OKP', crv: 'Ed25519', x: Buffer.from(bytes).toString('base64url') },
  });
  return verify(null, Buffer.from(message), key, bs58.decode(signature));
}
