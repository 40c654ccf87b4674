import { expect, test, vi } from 'vitest';
import { markets, requireMarket } from '../../exchange/index.ts';
import { dayChange } from '../../shared/markets/moves.ts';
import { toDecimal } from '../../shared/money.ts';
import { DAY, HOUR } from '../../shared/time.ts';
import { usd, useHunch } from '../../testing/hunch.ts';
import { pricesAsOf } from './past-prices.ts';

const hunch = useHunch();

const read = ({ id }: { id: string }) =>
  hunch.visitor.call('GET /api/markets/:marketId', { marketId: id });
const yesOf = async (market: { id: string }) => (await read(market)).outcomes[0]!;

test('an outcome carries its price of a day ago, and of each hour since', async () => {
  const market = await hunch.openMarket();
  const trader = await hunch.signUp({ cash: usd(1000) });
  await trader.buy(market, { amount: '100' });
  const first = await yesOf(market);
  expect(first).toMatchObject({ dayAgoProbability: '0.5', sparkline: ['0.5'] });

  hunch.advanceClock(3 * DAY);
  expect(dayChange(await yesOf(market))).toBe(0n);
  const visit = hunch.deps.now();
  hunch.advanceClock(HOUR);
  await trader.buy(market, { amount: '200' });
  const second = await yesOf(market);
  hunch.advanceClock(6 * HOUR);
  await trader.buy(market, { amount: '50', position: 'no' });

  const third = await yesOf(market);
  const rounded = (price: string) => Number(Number(price).toFixed(3));
  expect(third.dayAgoProbability).toBe(first.probability);
  expect(third.sparkline!.map(Number)).toEqual([
    ...Array(19).fill(rounded(first.probability)),
    ...Array(5).fill(rounded(second.probability)),
  ]);
  expect(dayChange(third)).toBe(usd(third.probability) - usd(first.probability));
  expect(dayChange(third, 'no')).toBe(-dayChange(third)!);

  const row = await requireMarket(hunch.deps.db, market.id);
  const [then] = (await pricesAsOf(hunch.deps.db, [row], visit))(row);
  expect(toDecimal(then!)).toBe(first.probability);

  hunch.advanceClock(19 * HOUR);
  expect((await yesOf(market)).dayAgoProbability).toBe(second.probability);
});

test('a list reads its past in one query, and not again after a trade', async () => {
  const opened = await Promise.all([1, 2, 3].map(() => hunch.openMarket()));
  const trader = await hunch.signUp({ cash: usd(1000) });
  for (const market of opened) await trader.buy(market, { amount: '10' });
  // To the start of a step, so that the next one does not begin during the test.
  hunch.advanceClock(3 * HOUR - (hunch.deps.now() % HOUR));

  const aggregate = vi.spyOn(markets.model(hunch.deps.db), 'aggregate');
  const reads = () =>
    aggregate.mock.calls.filter(([stages]) => JSON.stringify(stages).includes('closes')).length;
  await trader.buy(opened[0]!, { amount: '10' });
  await trader.call('GET /api/markets', {});
  await trader.buy(opened[0]!, { amount: '10' });
  const listed = await trader.call('GET /api/markets', { limit: 3 });
  expect(reads()).toBe(1);
  expect(listed.map(({ outcomes }) => outcomes[0]!.sparkline!.length)).toEqual([24, 24, 24]);
});

test('a new outcome is no move of its own or of Other, and a long shot has no line', async () => {
  const market = await hunch.openMarket({
    outcomes: [
      { name: 'Oslo', probability: '0.58' },
      { name: 'Lima', probability: '0.02' },
      { name: 'Other', probability: '0.4', other: true },
    ],
  });
  const addition = { id: 'riga', marketId: market.id, name: 'Riga', probability: '0.2' };
  const operator = await hunch.operator();
  await operator.call('POST /api/markets/:marketId/outcomes', { ...addition, reason: 'It bid' });

  const { outcomes } = await read(market);
  expect(outcomes.map((each) => each.dayAgoProbability)).toEqual([
    '0.58',
    '0.02',
    undefined,
    undefined,
  ]);
  expect(outcomes.map((each) => each.sparkline)).toEqual([
    ['0.58'],
    undefined,
    undefined,
    undefined,
  ]);
});
