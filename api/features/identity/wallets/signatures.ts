import { createPublicKey, verify } from 'node:crypto';
import bs58 from 'bs58';

const FIELD_PRIME = 2n ** 255n - 19n;
const ORDER_8_Y = 0x05fc536d880238b13933c6d305acdfd5f098eff289f4c345b027b2c28f95e826n;
const SMALL_ORDER_YS = new Set([0n, 1n, FIELD_PRIME - 1n, ORDER_8_Y, FIELD_PRIME - ORDER_8_Y]);

const ENVELOPE_PREFIX = Buffer.from('\xffsolana offchain', 'latin1');
const NO_APPLICATION_DOMAIN = Buffer.alloc(32);
const [ASCII, UTF_8] = [0, 1];

/** Anyone can make a signature that verifies under one of these eight keys. */
function hasSmallOrder(key: Uint8Array): boolean {
  const encoded = BigInt(`0x${Buffer.from(key).reverse().toString('hex')}`);
  return SMALL_ORDER_YS.has(BigInt.asUintN(255, encoded) % FIELD_PRIME);
}

/**
 * The text, bare and in each envelope of Solana's off-chain messages, which is all that a Ledger
 * signs. Wallets do not say which they used.
 */
function encodingsOf(message: string, signer: Uint8Array): Buffer[] {
  const text = Buffer.from(message);
  const length = Buffer.alloc(2);
  length.writeUInt16LE(text.length);
  const oneSigner = Buffer.of(1, ...signer);
  // Wallets differ on whether text with line breaks counts as ASCII.
  const version0 = [ASCII, UTF_8].map((format) =>
    Buffer.of(0, ...NO_APPLICATION_DOMAIN, format, ...oneSigner, ...length),
  );
  const headers = [...version0, Buffer.of(1, ...oneSigner)];
  return [text, ...headers.map((header) => Buffer.concat([ENVELOPE_PREFIX, header, text]))];
}

/** Checks a base58 Ed25519 signature over a message. An address off the curve has none. */
export function isSignedBy(walletAddress: string, message: string, signature: string): boolean {
  const bytes = bs58.decode(walletAddress);
  if (hasSmallOrder(bytes)) return false;
  const key = createPublicKey({
    format: 'jwk',
    key: { kty: 'OKP', crv: 'Ed25519', x: Buffer.from(bytes).toString('base64url') },
  });
  const claimed = bs58.decode(signature);
  return encodingsOf(message, bytes).some((signed) => verify(null, signed, key, claimed));
}
