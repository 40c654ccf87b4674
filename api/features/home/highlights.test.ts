import { expect, test } from 'vitest';
import { DAY, MINUTE } from '../../shared/time.ts';
import { usd, useHunch } from '../../testing/hunch.ts';

const hunch = useHunch();

const traders = (count: number) =>
  Promise.all(Array.from({ length: count }, () => hunch.signUp({ cash: usd(1000) })));
const titles = (markets: { title: string }[]) => markets.map(({ title }) => title);

async function movers() {
  hunch.advanceClock(MINUTE);
  return titles(await hunch.visitor.call('GET /api/movers'));
}

test('a creator with three accounts cannot make a mover, nor outrank a crowd with a little help', async () => {
  const [crowd, own] = await Promise.all([traders(5), traders(3)]);
  const [real, still] = await Promise.all(
    ['Real', 'Still'].map((title) => hunch.openMarket({ title })),
  );
  const thin = await own[0]!.createMarket({ title: 'Thin', liquidity: '10' });
  for (const trader of crowd) {
    await trader.buy(real!, { amount: '30' });
    await trader.buy(still!, { amount: '2' });
  }
  for (const account of own) await account.buy(thin, { amount: '15' });
  expect(await movers()).toEqual(['Real']);

  await crowd[0]!.buy(thin, { amount: '1' });
  expect(await movers()).toEqual(['Real', 'Thin']);

  await hunch.resolve(real!, { outcome: 'YES' });
  expect(titles(await hunch.visitor.call('GET /api/movers'))).toEqual(['Thin']);
  hunch.advanceClock(2 * DAY);
  expect(await movers()).toEqual([]);
});

test('ending soon lists the traded markets of the next week, soonest first', async () => {
  const [trader] = await traders(1);
  const days = { Later: 5, Sooner: 1, Untraded: 0.5, Distant: 8 };
  for (const [title, left] of Object.entries(days)) {
    const market = await hunch.openMarket({ title, endDate: hunch.timeIn(left * DAY) });
    if (title !== 'Untraded') await trader!.buy(market, { amount: '1' });
  }
  const { endingSoon } = await hunch.visitor.call('GET /api/highlights');
  expect(titles(endingSoon)).toEqual(['Sooner', 'Later']);
});
