import { expect, onTestFinished, test, vi } from 'vitest';
import { MongoMarketStore } from '../../exchange/index.ts';
import { fromDecimal } from '../../shared/money.ts';
import { usd, useHunch } from '../../testing/hunch.ts';

const hunch = useHunch();
const trader = () => hunch.signUp({ cash: usd(100) });

/** Whose holdings the writers have read since this was called. */
function watchLoads() {
  const spy = vi.spyOn(MongoMarketStore.prototype, 'loadHoldings');
  onTestFinished(() => spy.mockRestore());
  return () => spy.mock.calls.flatMap(([holders]) => [...holders.values()].flat()).sort();
}

test("an order reads its own account's holdings and the makers', once, and a payout everyone's", async () => {
  const [market, ann, maker, idle] = await Promise.all([
    hunch.openMarket(),
    trader(),
    trader(),
    trader(),
  ]);
  for (const holder of [ann, maker, idle]) await holder.buy(market, { shares: 10 });
  await maker.sell(market, { shares: 10, limitPrice: '0.9' });
  await hunch.restart();

  const loaded = watchLoads();
  await ann.buy(market, { shares: 5 });
  await ann.sell(market, { shares: 15 });
  expect(loaded()).toEqual([ann.user.id, maker.user.id].sort());

  const before = await idle.funds();
  await hunch.resolve(market, { outcome: market.outcomes[0]!.id });
  expect(loaded()).toContain('everyone');
  expect((await idle.funds()).cash - before.cash).toBe(usd(10));
});

test('a sale that rests through another process is filled from a holding that this one never read', async () => {
  const [market, ann, maker] = await Promise.all([hunch.openMarket(), trader(), trader()]);
  const elsewhere = maker.via(await hunch.sibling());
  await ann.buy(market, { shares: 1 });
  await elsewhere.buy(market, { shares: 10 });
  const { id } = await elsewhere.sell(market, { shares: 10, limitPrice: '0.52' });

  await ann.buy(market, { amount: 90 });

  const sale = await maker.call('GET /api/orders/:id', { id });
  expect([sale.status, fromDecimal(sale.filledAmount)]).toEqual(['filled', usd('5.2')]);
});

test('a process that has read nothing of a holder still values their shares', async () => {
  const [market, ann, bob] = await Promise.all([hunch.openMarket(), trader(), trader()]);
  for (const holder of [ann, bob]) await holder.buy(market, { shares: 10 });
  const views = () =>
    Promise.all([ann.call('GET /api/portfolio'), bob.call('GET /api/portfolio/bets', {})]);
  const before = await views();

  await hunch.restart();

  expect(await views()).toEqual(before);
  expect(fromDecimal(before[0].exitValue)).toBeGreaterThan(0n);
});
