import { expect, test } from 'vitest';
import { transactions } from '../../ledger/index.ts';
import { fromDecimal, sum, toDecimal, valueAt } from '../../shared/money.ts';
import { refusal, usd, useHunch } from '../../testing/hunch.ts';

const HOUR = 3_600_000;
const hunch = useHunch();

test('a new account has nothing', async () => {
  const trader = await hunch.signUp();
  expect(Object.values(await trader.call('GET /api/portfolio'))).toEqual(Array(9).fill('0'));
  expect(await trader.call('GET /api/portfolio/bets')).toEqual([]);
  expect(await trader.call('GET /api/portfolio/history')).toEqual([]);
});

test('a position shows its cost and value, and its exit value is what selling brings', async () => {
  const market = await hunch.openMarket({ liquidity: 100 });
  const trader = await hunch.signUp({ cash: usd(100) });
  await trader.buy(market, { amount: 30 });
  const second = await trader.buy(market, { amount: 20 });

  const [position, ...others] = await trader.call('GET /api/portfolio/bets');
  const summary = await trader.call('GET /api/portfolio');

  const value = valueAt(fromDecimal(position!.shares), fromDecimal(position!.outcome.probability));
  expect(others).toEqual([]);
  expect(position).toMatchObject({
    market: { title: market.title },
    outcome: { name: 'YES' },
    amount: '50',
    currentValue: toDecimal(value),
    status: 'active',
    payout: null,
  });
  expect(summary).toMatchObject({
    cash: '50',
    positionsValue: toDecimal(value),
    unrealizedPnl: toDecimal(value - usd(50)),
    exitValue: position!.exitValue,
    realizableValue: position!.exitValue,
    realizablePnl: toDecimal(fromDecimal(position!.exitValue!) - usd(50)),
  });
  for (const id of [position!.id, second.id]) {
    expect(await trader.call('GET /api/portfolio/bets/:id', { id })).toEqual(position);
  }
  const stranger = (await hunch.signUp()).call('GET /api/portfolio/bets/:id', { id: position!.id });
  expect((await refusal(stranger)).status).toBe(404);
  expect((await trader.sell(market, { all: true })).filledAmount).toBe(position!.exitValue);
});

test("one's own price impact is no profit, nor a loss in one's own pool, and a closed market keeps its value", async () => {
  const trader = await hunch.signUp({ cash: usd(400) });
  const endDate = new Date(hunch.deps.now() + 2 * HOUR).toISOString();
  const markets = [
    await hunch.openMarket({ liquidity: 100, endDate }),
    await trader.createMarket({ liquidity: 100, endDate }),
  ];
  for (const market of markets) await trader.buy(market, { amount: 100 });
  const open = await trader.call('GET /api/portfolio');
  expect(Number(open.unrealizedPnl)).toBeGreaterThan(10);
  expect(Number(open.realizablePnl)).toBeCloseTo(0, 3);

  hunch.advanceClock(3 * HOUR);
  expect(await trader.call('GET /api/portfolio')).toMatchObject({
    exitValue: '0',
    realizableValue: open.positionsValue,
  });
});

test('NO is shown as bought and priced at 1 less the probability', async () => {
  const market = await hunch.openMarket({
    outcomes: ['A', 'B', 'C', 'D'].map((name) => ({ name })),
  });
  const trader = await hunch.signUp({ cash: usd(10) });
  await trader.buy(market, { outcome: 'B', position: 'no', shares: 10 });

  const [row] = await trader.call('GET /api/portfolio/bets', { marketId: market.id });

  expect(row).toMatchObject({ position: 'no', outcome: { name: 'B' }, shares: '10' });
  expect(fromDecimal(row!.currentValue)).toBe(
    10n * (usd(1) - fromDecimal(row!.outcome.probability)),
  );
});

test('profit and the statement both add up to the cash, through sales, merges and payouts', async () => {
  const market = await hunch.openMarket();
  const trader = await hunch.signUp({ cash: usd(100) });
  await trader.buy(market, { amount: 50 });
  await (await hunch.operator()).buy(market, { amount: 300 });
  await trader.sell(market, { shares: 30 });
  await trader.buy(market, { outcome: 'NO', shares: 10 });
  await hunch.resolve(market, { outcome: 'YES' });

  const { cash, realizedPnl } = await trader.call('GET /api/portfolio');
  const lines = await trader.call('GET /api/portfolio/transactions');
  const rows = await trader.call('GET /api/portfolio/bets');

  const types = ['payout', 'merge', 'merge', 'buy', 'sell', 'buy', 'deposit'];
  expect(lines.map(({ type }) => type)).toEqual(types);
  expect(sum(lines.map(({ cashChange }) => fromDecimal(cashChange)))).toBe(fromDecimal(cash));
  expect(fromDecimal(realizedPnl)).toBe(fromDecimal(cash) - usd(100));
  const profits = rows.map(({ payout, amount }) => fromDecimal(payout!) - fromDecimal(amount));
  expect(sum(profits)).toBe(fromDecimal(realizedPnl));
  const stored = await transactions.model(hunch.deps.db).find({ accountId: trader.user.id }).lean();
  expect(sum(stored.map(({ amount, cost = amount }) => amount - cost))).toBe(sum(profits));
  const { memo } = lines.at(-1)!;
  expect(await trader.call('GET /api/portfolio/transactions', { memo: memo! })).toEqual(
    lines.slice(-1),
  );
});

test('the value chart shows what the portfolio was worth at each time', async () => {
  const market = await hunch.openMarket();
  const trader = await hunch.signUp({ cash: usd(100) });
  const worth = ['0'];
  const after = async (action: Promise<unknown>) => {
    await action;
    const { cash, reserved, positionsValue } = await trader.call('GET /api/portfolio');
    worth.push(toDecimal(sum([cash, reserved, positionsValue].map(fromDecimal))));
    hunch.advanceClock(HOUR);
  };
  await after(trader.buy(market, { shares: 10, limitPrice: 0.1 }));
  await after(trader.buy(market, { amount: 50 }));
  await after((await hunch.operator()).buy(market, { amount: 300 }));
  await after(trader.sell(market, { shares: 30 }));
  await after(hunch.resolve(market, { outcome: 'NO' }));

  const values = async (range: '1H' | 'ALL') =>
    (await trader.call('GET /api/portfolio/history', { range })).map(({ value }) => value);

  expect([...new Set(await values('ALL'))]).toEqual(worth);
  hunch.advanceClock(HOUR);
  expect([...new Set(await values('1H'))]).toEqual(worth.slice(-1));
});

test('the chart of profit leaves out deposits, and ends at the total profit', async () => {
  const market = await hunch.openMarket();
  const trader = await hunch.signUp({ cash: usd(100) });
  const profits = async (range: '1H' | 'ALL') => [
    ...new Set((await trader.call('GET /api/portfolio/history', { range })).map((p) => p.profit)),
  ];
  hunch.advanceClock(HOUR);
  await trader.deposit(usd(400));
  hunch.advanceClock(HOUR);
  expect(await profits('ALL')).toEqual(['0']);

  await trader.buy(market, { amount: 50 });
  await hunch.resolve(market, { outcome: 'NO' });
  hunch.advanceClock(HOUR);
  await trader.deposit(usd(25));
  hunch.advanceClock(2 * HOUR);
  expect((await profits('ALL')).at(-1)).toBe('-50');
  expect(await profits('1H')).toEqual(['-50']);
  expect(await trader.call('GET /api/portfolio')).toMatchObject({ realizedPnl: '-50' });
});

test("a position gives its market's end, and its price of a day ago", async () => {
  const market = await hunch.openMarket();
  const trader = await hunch.signUp({ cash: usd(300) });
  const held = async () => (await trader.call('GET /api/portfolio/bets'))[0]!;
  await trader.buy(market, { amount: 100 });
  const first = await held();
  expect(first).toMatchObject({
    outcome: { dayAgoProbability: '0.5' },
    market: { endDate: market.endDate },
  });

  hunch.advanceClock(25 * HOUR);
  await trader.buy(market, { amount: 100 });
  expect((await held()).outcome.dayAgoProbability).toBe(first.outcome.probability);
});
