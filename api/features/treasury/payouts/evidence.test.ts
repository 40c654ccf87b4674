import { ComputeBudgetInstruction, Transaction } from '@solana/web3.js';
import { expect, test } from 'vitest';
import { signPayout } from '../../../solana/index.ts';
import { faultyHunch } from '../../../testing/faulty-hunch.ts';
import { refusal, usd } from '../../../testing/hunch.ts';
import { unreachable } from '../../../testing/node-faults.ts';
import { PAYOUT_MEMO, storeAttempt, withdrawals } from '../../withdrawals/index.ts';
import { doubtAbout } from './evidence.ts';

const DECIDE = 'POST /api/operator/withdrawals/:id/decide';
const reason = 'I looked its signature up in an explorer.';

async function setUp() {
  const scene = await faultyHunch();
  const { faults, operator } = scene;
  const pending = async () => (await operator.call('GET /api/operator/withdrawals'))[0]!;
  /** Every set of bytes that Hunch sends from now on. None reaches the chain. */
  function dropSends(): Set<string> {
    const sent = new Set<string>();
    faults.set('sendTransaction', ({ params }) => {
      sent.add(params[0] as string);
      return { result: 'accepted' };
    });
    return sent;
  }
  return {
    ...scene,
    pending,
    dropSends,
    fewMoreRuns: () => faults.after(8, 'getEpochInfo'),
    decide: async (paid: boolean) =>
      operator.call(DECIDE, { id: (await pending()).id, attempts: 1, paid, reason }),
  };
}

test('the watcher completes a payout while status calls fail, so a false null pays nothing', async () => {
  const { faults, hunch, wallet, withdraw, ended, hurry, expireBlockhashes, slot } = await setUp();
  faults.set('getSignatureStatuses', unreachable);
  await withdraw();
  hurry();
  await expect.poll(() => wallet.usdc()).toBe(usd(11));
  await faults.after(3, 'getSignaturesForAddress');

  expireBlockhashes();
  faults.set('getSignatureStatuses', async (request, truth) => {
    faults.set('getSignatureStatuses', (later) => truth(later));
    return { result: { context: { slot: await slot() }, value: [null] } };
  });
  expect(await ended()).toMatchObject({ status: 'completed' });
  expect(await wallet.usdc()).toBe(usd(11));
  expect(await hunch.audit()).toEqual([]);
});

test.each([
  ['alone', 0n],
  ['beside a deposit of the same size, which leaves the balance as it was', usd(10)],
])('a payout in a hole of the history, %s, waits and is paid once', async (_, masking) => {
  const { faults, hunch, ann, wallet, withdraw, look, ended, ...scene } = await setUp();
  const accomplice = await hunch.wallet();
  faults.hole((await scene.slot()) + 1);
  if (masking > 0n) await ann.pay(accomplice, masking);
  await withdraw();
  await expect.poll(() => wallet.usdc()).toBe(usd(11));
  scene.expireBlockhashes();
  scene.hurry('warn-of-funding');
  await scene.fewMoreRuns();

  expect(await wallet.usdc()).toBe(usd(11));
  expect(await look()).toMatchObject({ status: 'pending' });
  expect(await scene.pending()).toMatchObject({
    attempts: 1,
    inDoubt: true,
    why: expect.stringContaining('10 USDC has left the treasury'),
  });
  expect(await refusal(scene.decide(false))).toMatchObject({ code: 'not_reconciled' });
  await expect.poll(scene.notices).toContainEqual(expect.stringContaining('withdrawal is stuck'));
  expect(await scene.freeze()).toBeNull();

  faults.heal();
  expect(await ended()).toMatchObject({ status: 'completed' });
  await expect.poll(() => ann.cash()).toBe(usd(40) + masking);
  expect(await wallet.usdc()).toBe(usd(11));
  expect(await hunch.audit()).toEqual([]);
});

test('a last attempt that landed in a hole is not refunded', async () => {
  const { faults, ann, wallet, withdraw, ...scene } = await setUp();
  const sent = scene.dropSends();
  await withdraw();
  scene.hurry();
  for (let attempts = 1; attempts < 5; attempts += 1) {
    await expect.poll(() => sent.size).toBe(attempts);
    scene.expireBlockhashes();
  }
  await expect.poll(() => sent.size).toBe(5);
  faults.heal();
  faults.hole(await scene.slot());
  await expect.poll(() => wallet.usdc()).toBe(usd(11));
  scene.expireBlockhashes();
  await scene.fewMoreRuns();

  expect(await ann.cash()).toBe(usd(40));
  expect((await scene.pending()).earlierSignatures).toHaveLength(4);
});

test.each([true, false])(
  'a payout signed before there was an outflow counter is paid once: landed %s',
  async (landed) => {
    const { faults, hunch, wallet, withdraw, ended, ...scene } = await setUp();
    const { db, chain, ledger } = hunch.deps;
    await hunch.running!.stopJobs();
    await withdraw();
    const row = await withdrawals.model(db).findOne().orFail().lean();
    const signed = await signPayout(chain, {
      ...row,
      memo: PAYOUT_MEMO + row._id,
      unitPrice: 20_000,
    });
    await ledger.submit(storeAttempt(row, signed));
    await db.collection('treasury_checkpoints').deleteMany();
    faults.hole((await scene.slot()) + 1);
    if (landed) await chain.rpc.sendTransaction(signed.base64);
    scene.expireBlockhashes();

    await scene.operator.call('POST /api/operator/withdrawals/:id/retry', { id: row._id, reason });
    expect(await wallet.usdc()).toBe(usd(11));
    faults.heal();
    await hunch.restart();
    expect(await ended()).toMatchObject({ status: 'completed' });
    expect(await wallet.usdc()).toBe(usd(11));
  },
);

test('books that are older than a payout in a hole do not pay it again at start', async () => {
  const { faults, hunch, ann, wallet, withdraw, look, ...scene } = await setUp();
  const { db, chain } = hunch.deps;
  await hunch.running!.stopJobs();
  await withdraw();
  const row = await withdrawals.model(db).findOne().orFail().lean();
  faults.hole((await scene.slot()) + 1);
  const lost = await signPayout(chain, { ...row, memo: PAYOUT_MEMO + row._id, unitPrice: 1 });
  await chain.rpc.sendTransaction(lost.base64);
  await ann.pay(wallet, usd(10));

  await hunch.restart();
  expect(await scene.freeze()).not.toBeNull();
  expect(await look()).toMatchObject({ status: 'pending', txSignature: null });
  faults.heal();
  scene.hurry('reconcile-treasury');
  await expect.poll(look).toMatchObject({ status: 'completed', txSignature: lost.signature });
  expect(await wallet.usdc()).toBe(usd(1));
});

test('an operator records a payout that the node has lost for good', async () => {
  const { faults, hunch, operator, wallet, withdraw, look, ...scene } = await setUp();
  faults.hole((await scene.slot()) + 1);
  await withdraw();
  await expect.poll(() => wallet.usdc()).toBe(usd(11));
  expect((await refusal(scene.decide(true))).message).toMatch(/could still land/);

  scene.expireBlockhashes();
  expect(await scene.decide(true)).toEqual({ status: 'completed' });
  expect(await look()).toMatchObject({ status: 'completed', txSignature: expect.any(String) });
  expect(await operator.call('GET /api/operator/actions', { limit: 1 })).toMatchObject([
    { action: 'confirm_withdrawal_paid', amount: '10', reason },
  ]);
  expect(await hunch.audit()).toEqual([]);
});

test('a dropped payout that is older than the history waits for an operator, who cannot call it paid', async () => {
  const { faults, hunch, wallet, withdraw, ended, ...scene } = await setUp();
  const sent = scene.dropSends();
  await withdraw();
  await expect.poll(() => sent.size).toBe(1);
  faults.prune((await scene.slot()) + 1);
  scene.expireBlockhashes();
  scene.hurry();
  await scene.fewMoreRuns();
  expect(sent.size).toBe(1);
  expect((await scene.pending()).why).toMatch(/history does not reach back/);

  expect(await refusal(scene.decide(true))).toMatchObject({ code: 'not_reconciled' });
  faults.set('sendTransaction', (request, truth) => truth(request));
  await scene.decide(false);
  expect(await ended()).toMatchObject({ status: 'completed' });
  expect(await wallet.usdc()).toBe(usd(11));
  expect(await hunch.audit()).toEqual([]);
});

test.each([
  ['gives no estimate', null, [20_000, 60_000, 180_000, 540_000, 1_000_000]],
  ['reports congestion', 150_000, [150_000, 450_000, 1_000_000, 1_000_000, 1_000_000]],
  ['reports an absurd fee', 1e15, Array<number>(5).fill(1_000_000)],
])('the priority fee rises to its cap when the node %s', async (_, usual, prices) => {
  const { faults, withdraw, ...scene } = await setUp();
  const recent = [0, usual, usual, usual].map((prioritizationFee) => ({ prioritizationFee }));
  faults.set('getRecentPrioritizationFees', () => ({ result: recent }));
  const sent = scene.dropSends();
  await withdraw();
  scene.hurry();
  for (let attempts = 1; attempts <= prices.length; attempts += 1) {
    await expect.poll(() => sent.size).toBe(attempts);
    scene.expireBlockhashes();
  }

  const priceOf = (base64: string) => {
    const [, price] = Transaction.from(Buffer.from(base64, 'base64')).instructions;
    return Number(ComputeBudgetInstruction.decodeSetComputeUnitPrice(price!).microLamports);
  };
  expect([...sent].map(priceOf)).toEqual(prices);
});

test('a balance that agrees is no proof once the outflow counter has been started anew', () => {
  const attempt = { signedAtSlot: 10 } as Parameters<typeof doubtAbout>[0];
  const agreeing = { slot: 200, surplus: 0n, unrecordedOutflow: null, signed: [], historyStart: 0 };

  expect(doubtAbout(attempt, { ...agreeing, isCounterBroken: true })).toMatch(/interrupted/);
  expect(doubtAbout(attempt, { ...agreeing, isCounterBroken: false })).toBeNull();
});
