import bs58 from 'bs58';
import { expect, test } from 'vitest';
import { addressesIn, nameIn, signaturesIn } from './pasted.ts';

const signature = bs58.encode(new Uint8Array(64).fill(200));
const address = bs58.encode(new Uint8Array(32).fill(200));

test.each([
  ` ${signature}\n`,
  `https://explorer.solana.com/tx/${signature}?cluster=devnet`,
  `solscan.io/tx/${signature}#tokenBalanceChange`,
  `Here it is: "${signature}". Sent from ${address}, and again ${signature}`,
  `${signature.slice(0, 44)}\r\n${signature.slice(44)}`,
  `\u200e${signature.slice(0, 9)}\u200b${signature.slice(9)}`,
])('the signature is found in %j', (pasted) => {
  expect(signaturesIn(pasted)).toEqual([signature]);
});

test('a part of one is not taken for a signature, nor a signature for an address', () => {
  expect(signaturesIn(`${signature.slice(0, 8)}…${signature.slice(-8)}`)).toEqual([]);
  expect(addressesIn(signature)).toEqual([]);
  expect(addressesIn(`solana:${address}?amount=1`)).toEqual([address]);
});

test.each([
  [' @Keen-Otter ', 'keen-otter'],
  ['https://venue.example/u/keen-otter?tab=positions', 'keen-otter'],
  ['Ann Lee <Ann+Bets@Example.com>', 'ann+bets@example.com'],
  ['mailto:ann@example.com?subject=Help', 'ann@example.com'],
  ["My address is o'neil@example.com.", "o'neil@example.com"],
  ['Ann@', 'ann@'],
])('%j names %s', (pasted, name) => {
  expect(nameIn(pasted)).toBe(name);
});
