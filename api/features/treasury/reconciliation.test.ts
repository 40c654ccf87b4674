import { expect, test } from 'vitest';
import { faultyHunch } from '../../testing/faulty-hunch.ts';
import { refusal, usd } from '../../testing/hunch.ts';
import { TestWallet } from '../../testing/wallet.ts';
import { freeze } from '../controls/index.ts';
import { bookmarks } from './tables.ts';

async function setUp() {
  const scene = await faultyHunch();
  const { hunch, ann } = scene;
  const payer = await hunch.wallet();
  const bookmark = async () => (await bookmarks(hunch.deps.db).findOne().lean())?.signature;

  async function payAndWatch(amount: bigint) {
    const signature = await ann.pay(payer, amount);
    hunch.deps.wake('watch-deposits');
    await expect.poll(bookmark).toBe(signature);
  }
  await payAndWatch(usd(1));
  return { ...scene, payer, payAndWatch };
}

async function missDeposit() {
  const scene = await setUp();
  const { faults, ann, payer, slot } = scene;
  const from = (await slot()) + 1;
  faults.hole(from);
  await ann.pay(payer, usd(100));
  faults.hole(from, await slot());
  await scene.payAndWatch(usd(5));
  expect(await ann.cash()).toBe(usd(56));
  return scene;
}

test('a deposit that the node left out of its list is credited once the node has healed', async () => {
  const { faults, hunch, ann, hurry } = await missDeposit();
  faults.heal();
  hurry();
  await expect.poll(() => ann.cash()).toBe(usd(156));
  expect(await hunch.audit()).toEqual([]);
});

test('a surplus that lasts is a fault in the audit, the console and a notice, until it is explained', async () => {
  const { faults, hunch, operator, hurry, notices } = await missDeposit();
  const treasury = () => operator.call('GET /api/operator/treasury');
  hurry('warn-of-funding');
  await expect.poll(() => hunch.audit()).toEqual([expect.stringContaining('100 USDC more')]);
  expect(await treasury()).toMatchObject({ unexplainedSurplus: '100' });
  await expect.poll(notices).toContain('A deposit has not been credited');

  faults.heal();
  await expect.poll(() => hunch.audit()).toEqual([]);
  expect(await treasury()).toMatchObject({ unexplainedSurplus: null });
});

test('the watcher moves on after the node has pruned the last transaction that it saw', async () => {
  const { faults, ann, slot, payAndWatch } = await setUp();
  faults.prune(await slot());
  await payAndWatch(usd(5));
  expect(await ann.cash()).toBe(usd(56));
});

test('a freeze holds while a hole hides an unknown payout behind a deposit of its size', async () => {
  const { faults, hunch, operator, ann, payer, hurry, slot } = await setUp();
  const { chain, ledger } = hunch.deps;
  const treasury = new TestWallet(`${hunch.url}/api/solana/rpc`, chain.usdcMint, chain.treasury);
  faults.hole((await slot()) + 1);
  await ann.pay(payer, usd(8));
  const txSignature = await treasury.transfer(payer.address, usd(8));
  await ledger.submit(freeze('shortfall'));
  const lift = operator.call('POST /api/operator/freeze/lift', { reason: 'The sums agree.' });
  expect((await refusal(lift)).message).toContain('omits 8 USDC of payouts');

  faults.heal();
  hurry('reconcile-treasury');
  await expect
    .poll(() => operator.call('GET /api/operator/strays', {}))
    .toMatchObject([{ txSignature }]);
  expect(await ann.cash()).toBe(usd(59));
});

test('a freeze is lifted over exact books, although the node has pruned all of their history', async () => {
  const { faults, hunch, operator, ...scene } = await setUp();
  faults.prune(await scene.slot());
  await hunch.deps.ledger.submit(freeze('shortfall'));
  await operator.call('POST /api/operator/freeze/lift', { reason: 'The books are exact.' });
  expect(await scene.freeze()).toBeNull();
});
