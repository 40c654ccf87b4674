import { expect, test } from 'vitest';
import { usd, useHunch } from '../testing/hunch.ts';
import { requireMarket } from './index.ts';

const hunch = useHunch();

const signUp = () => hunch.signUp({ cash: usd(5_000) });
const scoreOf = async ({ id }: { id: string }) => (await requireMarket(hunch.deps.db, id)).heat;

test('buying and selling again gains nothing, in one batch or in several', async () => {
  const [ann, market] = await Promise.all([signUp(), hunch.openMarket()]);
  const before = await scoreOf(market);
  const claim = { marketId: market.id, outcome: market.outcomes[0]!.id, action: 'place' as const };
  const items = Array.from({ length: 50 }, (_, n) => [
    { ...claim, id: `buy-${n}`, side: 'buy' as const, amount: '999' },
    { ...claim, id: `sell-${n}`, side: 'sell' as const, all: true as const },
  ]).flat();

  await ann.call('POST /api/orders/batch', { items });
  expect((await requireMarket(hunch.deps.db, market.id)).volume).toBeGreaterThan(usd(99_000));
  expect(await scoreOf(market)).toBeCloseTo(before, 2);

  await ann.buy(market, { amount: 999 });
  expect(await scoreOf(market)).toBeGreaterThan(before + 20);
  await ann.sell(market, { all: true });
  expect(await scoreOf(market)).toBeCloseTo(before, 2);
});

test("a creator's own bets gain nothing, nor does holding every outcome", async () => {
  const [creator, ann] = await Promise.all([signUp(), signUp()]);
  const outcomes = [{ name: 'A' }, { name: 'B' }, { name: 'C' }];
  const market = await creator.createMarket({ liquidity: 100, outcomes });
  const before = await scoreOf(market);

  await creator.buy(market, { outcome: 'A', amount: 50 });
  expect(await scoreOf(market)).toBe(before);

  for (const { name } of outcomes) await ann.buy(market, { outcome: name, shares: 100 });
  // Rounding leaves a few millionths at risk. A bet of one cent would add 13.
  expect(await scoreOf(market)).toBeLessThan(before + 4);
});

test('six traders with $10 each outrank a creator whose three accounts bet $999 each', async () => {
  const [creator, ...others] = await Promise.all(Array.from({ length: 7 }, signUp));
  const [pushed, popular] = [await creator!.createMarket(), await hunch.openMarket()];

  for (const trader of [creator!, ...others.slice(0, 2)]) await trader.buy(pushed, { amount: 999 });
  for (const trader of others) await trader.buy(popular, { amount: 10 });

  const ranked = await hunch.visitor.call('GET /api/markets', { sort: 'trending', limit: 2 });
  expect(ranked.map(({ id }) => id)).toEqual([popular.id, pushed.id]);
});
