import { PublicKey, SystemProgram, type VersionedTransaction } from '@solana/web3.js';
import { expect, test } from 'vitest';
import { startNode } from '../../testing/solana-node.ts';
import { TestWallet } from '../../testing/wallet.ts';

function unsigned(transaction: VersionedTransaction) {
  transaction.signatures[0]!.fill(0);
  return transaction;
}

async function twoWallets() {
  const node = await startNode();
  const [ann, bob] = [await node.wallet(10n), await node.wallet(0n)];
  return { node, ann, bob, connection: ann.connection };
}

test('a simulation needs no signature, changes nothing, and leaves signatures checked', async () => {
  const { ann, bob, connection } = await twoWallets();
  const transfer = unsigned(await ann.signTransfer(bob.address, 4n));

  const { value } = await connection.simulateTransaction(transfer);
  expect(value).toMatchObject({ err: null, accounts: null, returnData: null });
  expect(value.logs?.at(-1)).toMatch(/success$/);
  expect(value.unitsConsumed).toBeGreaterThan(0);
  expect(await ann.usdc()).toBe(10n);

  await expect(connection.simulateTransaction(transfer, { sigVerify: true })).rejects.toThrow(
    'signature verification failure',
  );
  transfer.signatures[0]!.fill(1);
  await expect(ann.submit(transfer)).rejects.toThrow('signature verification failure');
});

test("a failure is the simulation's result, not an error of the call", async () => {
  const { node, ann, bob, connection } = await twoWallets();
  const errorOf = async (transaction: VersionedTransaction) =>
    (await connection.simulateTransaction(unsigned(transaction))).value.err;

  expect(await errorOf(await ann.signTransfer(bob.address, 11n))).toEqual({
    InstructionError: [0, { Custom: 1 }],
  });
  const stranger = new TestWallet(node.url, node.usdcMint);
  expect(await errorOf(await stranger.signTransfer(bob.address, 1n))).toBe('AccountNotFound');

  const fromPubkey = ann.keypair.publicKey;
  const lamports = 1e9 - 5_000 - (await connection.getMinimumBalanceForRentExemption(0));
  await ann.send([
    SystemProgram.transfer({ fromPubkey, toPubkey: new PublicKey(bob.address), lamports }),
  ]);
  expect(await errorOf(await ann.signTransfer(bob.address, 1n))).toEqual({
    InsufficientFundsForRent: { account_index: 0 },
  });
});

test('an expired blockhash fails a simulation, unless the node is asked to replace it', async () => {
  const { node, ann, bob, connection } = await twoWallets();
  const transfer = await ann.signTransfer(bob.address, 1n);
  node.controls.advance(151);

  expect((await connection.simulateTransaction(transfer)).value.err).toBe('BlockhashNotFound');
  const replacing = { replaceRecentBlockhash: true };
  expect((await connection.simulateTransaction(transfer, replacing)).value).toMatchObject({
    err: null,
    replacementBlockhash: { blockhash: expect.any(String) },
  });
  await expect(
    connection.simulateTransaction(transfer, { ...replacing, sigVerify: true }),
  ).rejects.toThrow('sigVerify may not be used with replaceRecentBlockhash');
});
