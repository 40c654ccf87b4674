import { createFreezeAccountInstruction } from '@solana/spl-token';
import { PublicKey } from '@solana/web3.js';
import { expect, onTestFinished, test } from 'vitest';
import type { RpcRequest, Transport } from '../../../solana/index.ts';
import { refusal, usd, useHunch } from '../../../testing/hunch.ts';
import { NodeFaults, unreachable } from '../../../testing/node-faults.ts';
import { withdrawer } from '../../../testing/withdrawer.ts';
import {
  completeWithdrawal,
  PAYOUT_JOB,
  refundWithdrawal,
  storeAttempt,
  withdrawals,
} from '../../withdrawals/index.ts';
import { MAX_ATTEMPTS } from './job.ts';

const faults = new NodeFaults();
const hunch = useHunch({ wrapTransport: faults.wrapTransport });

const local = () => hunch.deps.chain.practice!.local!;
const expireBlockhashes = () => local().advance(151);

/** A node that accepts every transaction and passes none on. The job runs without its pauses. */
function dropSends() {
  const sent = new Map<unknown, () => Promise<unknown>>();
  faults.set('sendTransaction', (request: RpcRequest, truth: Transport) => {
    sent.set(request.params[0], () => truth(request));
    return { result: 'accepted' };
  });
  const hurry = setInterval(() => hunch.deps.wake(PAYOUT_JOB), 20);
  onTestFinished(() => clearInterval(hurry));
  return {
    distinct: () => sent.size,
    reach: (count: number) => expect.poll(() => sent.size).toBe(count),
    landAll: () => Promise.all([...sent.values()].map((land) => land())),
  };
}

const fewMoreRuns = () => faults.after(4, 'getEpochInfo');

test('a dropped payout is sent again as the same bytes, and stays pending meanwhile', async () => {
  const { ann, wallet, withdraw, look, ended } = await withdrawer(hunch);
  const sends = dropSends();
  await withdraw();
  await fewMoreRuns();

  const { status, txSignature } = await look();
  expect([status, sends.distinct()]).toEqual(['pending', 1]);
  expect(await ann.call('GET /api/portfolio/transactions', { limit: 1 })).toMatchObject([
    { type: 'withdrawal', status: 'pending', txSignature },
  ]);
  expect(await hunch.audit()).toEqual([]);

  faults.heal();
  expect(await ended()).toMatchObject({ status: 'completed', txSignature });
  expect(await wallet.usdc()).toBe(usd(11));
});

test('an expired payout is signed anew, and its old bytes arriving late pay nothing', async () => {
  const { wallet, withdraw, look, ended } = await withdrawer(hunch);
  const sends = dropSends();
  await withdraw();
  await sends.reach(1);
  const first = await look();

  expireBlockhashes();
  await sends.reach(2);
  await sends.landAll();

  expect((await ended()).txSignature).not.toBe(first.txSignature);
  expect(await wallet.usdc()).toBe(usd(11));
});

test('a payout that landed is not signed anew on the word of a node that is behind or failing', async () => {
  const { wallet, withdraw, ended } = await withdrawer(hunch);
  const sends = dropSends();
  await withdraw();
  await sends.reach(1);
  const { absoluteSlot: slot } = await hunch.deps.chain.rpc.finalizedBlock();
  const behind = { result: { context: { slot }, value: [null] } };
  await faults.after(2, 'getSignatureStatuses', () => behind);
  // The watcher would complete it, and leave the payout job nothing to ask.
  faults.set('getSignaturesForAddress', unreachable);
  await sends.landAll();
  expireBlockhashes();

  await fewMoreRuns();
  const noHistory = { error: { code: -32011, message: 'Transaction history is not available' } };
  await faults.after(2, 'getSignatureStatuses', () => noHistory);
  await faults.after(2, 'getSignatureStatuses', unreachable);
  expect(sends.distinct()).toBe(1);

  faults.heal();
  expect(await ended()).toMatchObject({ status: 'completed' });
  expect(await wallet.usdc()).toBe(usd(11));
});

test('a payout that never lands is refunded, but not while its last bytes still can', async () => {
  const { ann, wallet, withdraw, look, ended } = await withdrawer(hunch);
  const sends = dropSends();
  await withdraw();
  for (let attempt = 1; attempt < MAX_ATTEMPTS; attempt += 1) {
    await sends.reach(attempt);
    expireBlockhashes();
  }
  await sends.reach(MAX_ATTEMPTS);
  await fewMoreRuns();
  expect([(await look()).status, await ann.cash()]).toEqual(['pending', usd(40)]);

  expireBlockhashes();
  expect(await ended()).toMatchObject({ status: 'failed', txSignature: null });
  await sends.landAll();
  expect([await ann.cash(), await wallet.usdc()]).toEqual([usd(50), usd(1)]);
});

test('a payout to an account that has been frozen since is refunded, and the next is refused', async () => {
  const { ann, wallet, withdraw, ended } = await withdrawer(hunch);
  const { authority } = local();
  const mint = new PublicKey(wallet.usdcMint);
  const freeze = createFreezeAccountInstruction(wallet.tokenAccount(), mint, authority.publicKey);
  const signed = await wallet.sign([freeze], { cosigners: [authority] });
  const freezing = [Buffer.from(signed.serialize()).toString('base64'), { encoding: 'base64' }];
  faults.set('sendTransaction', async (request, truth) => {
    await truth({ method: 'sendTransaction', params: freezing });
    return truth(request);
  });
  await withdraw();

  expect(await ended()).toMatchObject({
    status: 'failed',
    failureReason: expect.stringMatching(/frozen.*back in your cash/),
  });
  expect(await ann.cash()).toBe(usd(50));
  expect(await ann.call('GET /api/portfolio/transactions', { limit: 1 })).toMatchObject([
    { type: 'withdrawal', status: 'failed', amount: '10', cashChange: '0', txSignature: null },
  ]);
  expect(await refusal(withdraw({ id: 'second' }))).toMatchObject({ code: 'no_token_account' });
});

test.each([
  ['before signing', 'getLatestBlockhash'],
  ['between storing and sending', 'sendTransaction'],
  ['between sending and recording', 'getSignatureStatuses'],
])('a process that stops %s pays once after its restart', async (_, method) => {
  const { ann, wallet, withdraw, ended } = await withdrawer(hunch);
  const stuck = faults.after(1, method, unreachable);
  await withdraw();
  await stuck;
  await hunch.stop();
  faults.heal();
  await hunch.start();

  expect(await ended()).toMatchObject({ status: 'completed' });
  expect([await ann.cash(), await wallet.usdc()]).toEqual([usd(40), usd(11)]);
});

test('a process that looked before another signed can neither sign, refund nor complete', async () => {
  const { ann, wallet, withdraw, look, ended } = await withdrawer(hunch);
  const { db, ledger } = hunch.deps;
  const sends = dropSends();
  await withdraw();
  await sends.reach(1);
  const row = (await withdrawals.model(db).findOne({ accountId: ann.user.id }).lean())!;
  const stale = { ...row, attempts: 0, attempt: null };
  const rival = { signature: 'rival', base64: '', signedAtSlot: 1, lastValidBlockHeight: 1 };

  for (const step of [
    storeAttempt(stale, rival),
    refundWithdrawal(stale, 'too early'),
    completeWithdrawal(stale, 1),
  ]) {
    expect(await ledger.submit(step)).toMatchObject({ status: 'pending', attempt: row.attempt });
  }
  await sends.landAll();
  await ended();
  await ledger.submit(refundWithdrawal(row, 'too late'));
  expect(await look()).toMatchObject({ status: 'completed' });
  expect([await ann.cash(), await wallet.usdc()]).toEqual([usd(40), usd(11)]);
});
