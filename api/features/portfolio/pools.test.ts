import { expect, test } from 'vitest';
import { fromDecimal, toDecimal } from '../../shared/money.ts';
import { usd, useHunch } from '../../testing/hunch.ts';

const hunch = useHunch();

test('a pool is worth what was put in, then follows the bets, and ends as what came back', async () => {
  const [creator, trader] = [
    await hunch.signUp({ cash: usd(100) }),
    await hunch.signUp({ cash: usd(40) }),
  ];
  const outcomes = [{ name: 'A', probability: 0.7 }, { name: 'B' }, { name: 'C' }];
  const market = await creator.createMarket({ liquidity: 100, outcomes });
  const pools = () => creator.call('GET /api/portfolio/pools');
  expect(await pools()).toMatchObject([
    { market: { id: market.id }, liquidity: '100', worstValue: '100', bestValue: '100' },
  ]);

  const { filledShares } = await trader.buy(market, { outcome: 'B', amount: 40 });
  const left = toDecimal(usd(140) - fromDecimal(filledShares));
  const [open] = await pools();
  const { positionsValue } = await trader.call('GET /api/portfolio');
  expect(open).toMatchObject({ worstValue: left, bestValue: '140', returned: false });
  expect(Number(open!.value) + Number(positionsValue)).toBeCloseTo(140, 3);

  await hunch.resolve(market, { outcome: 'B' });
  expect(await pools()).toMatchObject([{ value: left, bestValue: left, returned: true }]);
  expect(await creator.cash()).toBe(fromDecimal(left));
  expect(await trader.call('GET /api/portfolio/pools')).toEqual([]);
});

test('pools come a page at a time, the newest first', async () => {
  const creator = await hunch.signUp({ cash: usd(30) });
  await creator.createMarket({ liquidity: 10 });
  await creator.createMarket({ liquidity: 20 });

  const first = await creator.page('GET /api/portfolio/pools', { limit: 1 });
  const second = await creator.page('GET /api/portfolio/pools', { cursor: first.nextCursor });

  expect([...first.items, ...second.items].map(({ liquidity }) => liquidity)).toEqual(['20', '10']);
});

test("betting against one's own pool shows no profit, before the result or after it", async () => {
  const creator = await hunch.signUp({ cash: usd(2_000) });
  const portfolio = () => creator.call('GET /api/portfolio');
  await portfolio();
  const market = await creator.createMarket({ liquidity: 1_000 });
  await creator.buy(market, { amount: 1_000 });
  expect(Number((await portfolio()).unrealizedPnl)).toBeCloseTo(0, 4);

  await hunch.resolve(market, { outcome: 'yes' });
  expect(await portfolio()).toMatchObject({ cash: '2000', realizedPnl: '0', unrealizedPnl: '0' });
});
