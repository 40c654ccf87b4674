import { PublicKey } from '@solana/web3.js';
import bs58 from 'bs58';
import { expect, test } from 'vitest';
import { isSignedBy } from './signatures.ts';

const base58 = (hex: string) => bs58.encode(Buffer.from(hex, 'hex'));
const IDENTITY = '01'.padEnd(64, '0');
/** R is the identity and S is zero, which fits a key of order n for one message in n. */
const KEYLESS_SIGNATURE = base58(IDENTITY.padEnd(128, '0'));
const MESSAGES = Array.from({ length: 100 }, (_, n) => `Nonce: ${n}`);

test.each([
  IDENTITY,
  '00'.repeat(32),
  `${'00'.repeat(31)}80`,
  `ec${'ff'.repeat(30)}7f`,
  `ed${'ff'.repeat(30)}7f`,
  `ee${'ff'.repeat(30)}7f`,
  '26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05',
  '26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc85',
  'c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac037a',
  'c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac03fa',
])('nobody can sign for the small-order key %s', (key) => {
  expect(MESSAGES.filter((text) => isSignedBy(base58(key), text, KEYLESS_SIGNATURE))).toEqual([]);
});

test("a program's address, which is off the curve, signs nothing", () => {
  const [address] = PublicKey.findProgramAddressSync([], PublicKey.default);
  expect(isSignedBy(address.toBase58(), 'Nonce: 1', KEYLESS_SIGNATURE)).toBe(false);
});
