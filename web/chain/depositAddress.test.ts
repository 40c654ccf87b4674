import { expect, test } from 'vitest';
import type { Cluster } from '#shared/custody/clusters';
import { checkedTarget } from './depositAddress.ts';

const usdcMint = 'EPjFWdd5AufqSSqeM2qN1xzybapC8G4wEGGkZwyTDt1v';
const address = 'US517G5965aydkZ46HS38QLi7UQiSojurfbQfKCELFx';

function check(cluster: Cluster, platformDepositAddresses: Record<string, string>) {
  return checkedTarget({ cluster, usdcMint, platformDepositAddresses });
}

test("takes the address of the server's own cluster", () => {
  expect(check('mainnet-beta', { 'mainnet-beta': address })).toMatchObject({ address });
  expect(() => check('mainnet-beta', { devnet: address })).toThrow(
    'No platform deposit address configured for mainnet-beta',
  );
});

test.each([
  ['devnet', 'YOUR_DEPOSIT_ADDRESS_HERE', 'placeholder or system address'],
  ['devnet', '11111111111111111111111111111111', 'placeholder or system address'],
  ['devnet', 'TokenkegQfeZyiNwAJbNbGKPFXCWuBvf9Ss623VQ5DA', 'placeholder or system address'],
  ['devnet', usdcMint, 'placeholder or system address'],
  ['devnet', `0${address.slice(1)}`, 'invalid format'],
  // The right letters and length, but 33 bytes.
  ['devnet', 'z'.repeat(44), 'invalid format'],
  ['mainnet-beta', address.slice(0, 31), 'not a valid mainnet address'],
] as const)('on %s refuses %s', (cluster, wrong, problem) => {
  expect(() => check(cluster, { [cluster]: wrong })).toThrow(
    new RegExp(`^SECURITY ERROR: .*${problem}. Deposits are not secure for ${cluster}. Please`),
  );
});

test("refuses devnet's address on mainnet", () => {
  expect(() => check('mainnet-beta', { 'mainnet-beta': address, devnet: address })).toThrow(
    'development address on mainnet',
  );
});
