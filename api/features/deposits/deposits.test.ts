import { ComputeBudgetProgram } from '@solana/web3.js';
import { createTransferInstruction } from '@solana/spl-token';
import { expect, test } from 'vitest';
import { depositMemo } from '../../shared/custody/clusters.ts';
import { memoInstruction } from '../../solana/sending.ts';
import { refusal, usd, useHunch, type Trader } from '../../testing/hunch.ts';
import { NodeFaults, unreachable } from '../../testing/node-faults.ts';
import { signatureOf } from '../../testing/wallet.ts';

const faults = new NodeFaults();
const hunch = useHunch({ wrapTransport: faults.wrapTransport });

const depositAddress = () => hunch.deps.chain.depositAddress;
const memoOf = ({ user }: Trader) => depositMemo(user.depositReference, 'unique');
const report = (trader: Trader, txSignature: string) =>
  trader.call('POST /api/deposits', { txSignature });

async function traderWithWallet() {
  return { ann: await hunch.signUp(), wallet: await hunch.wallet() };
}

test('a transfer is credited once, to the millionth, and a repeat gets the same answer', async () => {
  const { ann, wallet } = await traderWithWallet();
  const txSignature = await wallet.transfer(depositAddress(), 2_010_001n, { memo: memoOf(ann) });

  const answers = await Promise.all(Array.from({ length: 10 }, () => report(ann, txSignature)));
  await ann.deposit(usd(1));
  answers.push(await report(ann, txSignature));

  expect(answers).toEqual(Array(11).fill({ amount: '2.010001', cash: '2.010001' }));
  expect(await ann.cash()).toBe(3_010_001n);
  expect(await ann.call('GET /api/portfolio/transactions', { memo: memoOf(ann) })).toMatchObject([
    { type: 'deposit', amount: '2.010001', status: 'completed', txSignature },
  ]);
});

test('a transfer that the node does not know yet is pending, and counts once it lands', async () => {
  const { ann, wallet } = await traderWithWallet();
  const signed = await wallet.signTransfer(depositAddress(), usd(5), { memo: memoOf(ann) });

  const early = await ann.post('/api/deposits', { txSignature: signatureOf(signed) });
  expect([early.status, await early.json()]).toEqual([202, { status: 'pending' }]);
  expect(await report(ann, await wallet.submit(signed))).toEqual({ amount: '5', cash: '5' });
});

test("a wallet's own instructions and a second transfer in the same transaction change nothing but the sum", async () => {
  const { ann, wallet } = await traderWithWallet();
  const txSignature = await wallet.transfer(depositAddress(), usd(4), {
    version: 0,
    memo: memoOf(ann),
    before: [
      ComputeBudgetProgram.setComputeUnitPrice({ microLamports: 1_000 }),
      wallet.openTokenAccount(depositAddress()),
      memoInstruction('sent with a wallet'),
    ],
    after: [
      createTransferInstruction(
        wallet.tokenAccount(),
        wallet.tokenAccount(depositAddress()),
        wallet.keypair.publicKey,
        usd(1),
      ),
    ],
  });
  expect(await report(ann, txSignature)).toEqual({ amount: '5', cash: '5' });
});

test('a failed transfer, another token, another recipient and another cluster are refused by name', async () => {
  const { ann, wallet } = await traderWithWallet();
  const memo = memoOf(ann);
  const mint = await wallet.createToken(usd(5));
  const before = [wallet.openTokenAccount(depositAddress(), mint)];
  const sent = {
    transfer_failed: await wallet.transfer(depositAddress(), usd(1001), {
      memo,
      skipPreflight: true,
    }),
    wrong_token: await wallet.transfer(depositAddress(), usd(5), { memo, mint, before }),
    wrong_recipient: await wallet.transfer((await hunch.wallet()).address, usd(5), { memo }),
  };
  for (const [code, txSignature] of Object.entries(sent)) {
    expect(await refusal(report(ann, txSignature))).toMatchObject({ status: 400, code });
  }
  const elsewhere = { txSignature: sent.wrong_token, cluster: 'devnet' };
  expect(await refusal(ann.call('POST /api/deposits', elsewhere))).toMatchObject({
    status: 400,
    code: 'wrong_cluster',
    explanation: 'No platform deposit address configured for devnet',
  });
  expect(await ann.cash()).toBe(0n);
});

test("presenting someone else's signature gains nothing, and costs its owner nothing", async () => {
  const { ann, wallet } = await traderWithWallet();
  const bob = await hunch.signUp();
  const txSignature = await ann.pay(wallet, usd(5));

  expect(await refusal(report(bob, txSignature))).toMatchObject({
    status: 403,
    code: 'not_your_transfer',
  });
  expect(await report(ann, txSignature)).toEqual({ amount: '5', cash: '5' });
  expect(await refusal(report(bob, txSignature))).toMatchObject({ status: 403 });
  expect(await bob.cash()).toBe(0n);
});

test('the memo decides before the wallet, and one that names nobody leaves it to the wallet', async () => {
  const { ann, wallet } = await traderWithWallet();
  const bob = await hunch.signUp();
  await ann.prove(wallet);

  const gift = await bob.pay(wallet, usd(5));
  expect(await refusal(report(ann, gift))).toMatchObject({ code: 'not_your_transfer' });
  for (const memo of [null, 'hello\0', depositMemo('nobody', '1')]) {
    await report(ann, await wallet.transfer(depositAddress(), usd(1), { memo }));
  }
  expect([await ann.cash(), await bob.cash()]).toEqual([usd(3), usd(5)]);
});

test('a transfer with no known owner waits until its wallet is proven, not merely named', async () => {
  const { ann, wallet } = await traderWithWallet();
  const bob = await hunch.signUp();
  const txSignature = await wallet.transfer(depositAddress(), usd(7), { memo: null });
  await bob.call('POST /api/user/wallet', { walletAddress: wallet.address });

  for (const trader of [bob, ann]) {
    expect(await refusal(report(trader, txSignature))).toMatchObject({
      code: 'not_your_transfer',
      explanation: expect.stringContaining('once you prove the wallet'),
    });
  }
  expect(await hunch.audit()).toEqual([]);

  await ann.prove(wallet);
  await expect.poll(() => ann.cash()).toBe(usd(7));
  expect(await report(ann, txSignature)).toEqual({ amount: '7', cash: '7' });
  expect(await bob.cash()).toBe(0n);
});

test('a report right after the proof is answered with the cash', async () => {
  const { ann, wallet } = await traderWithWallet();
  const txSignature = await wallet.transfer(depositAddress(), usd(7), { memo: null });
  await refusal(report(ann, txSignature));
  await ann.prove(wallet);
  expect(await report(ann, txSignature)).toEqual({ amount: '7', cash: '7' });
});

test('USDC from two wallets at once belongs to neither by its wallet, nor to who paid the fee', async () => {
  const { ann, wallet } = await traderWithWallet();
  const other = await hunch.wallet();
  await ann.prove(wallet);
  const fromOther = other.transferInstruction(depositAddress(), usd(9));
  const cosigners = [other.keypair];

  const joint = await wallet.transfer(depositAddress(), 1n, { before: [fromOther], cosigners });
  const sponsored = await wallet.send([fromOther], { cosigners });
  for (const txSignature of [joint, sponsored]) {
    expect(await refusal(report(ann, txSignature))).toMatchObject({ code: 'not_your_transfer' });
  }
  expect(await ann.cash()).toBe(0n);
});

test('while the node is down a report gets 503, and afterwards it is credited', async () => {
  const { ann, wallet } = await traderWithWallet();
  faults.set('getTransaction', unreachable);
  const txSignature = await ann.pay(wallet, usd(5));

  expect(await refusal(report(ann, txSignature))).toMatchObject({
    status: 503,
    code: 'unavailable',
    retryAfterSeconds: 1,
  });
  faults.heal();
  expect(await report(ann, txSignature)).toEqual({ amount: '5', cash: '5' });
});
