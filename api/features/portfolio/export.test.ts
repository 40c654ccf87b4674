import { once } from 'node:events';
import { parse } from 'csv-parse/sync';
import { expect, test, vi } from 'vitest';
import { transactions } from '../../ledger/index.ts';
import type { Input } from '../../shared/client/http.ts';
import { fromDecimal, sum } from '../../shared/money.ts';
import { refusal, usd, useHunch, type Trader } from '../../testing/hunch.ts';
import { NodeFaults } from '../../testing/node-faults.ts';
import { withdrawer } from '../../testing/withdrawer.ts';
import { refundWithdrawal, withdrawals } from '../withdrawals/index.ts';
import { exportStatement } from './export.ts';

const faults = new NodeFaults();
const hunch = useHunch({ wrapTransport: faults.wrapTransport });
const ROUTE = 'GET /api/portfolio/export.csv';
const DAY = 86_400_000;

type Row = Record<string, string>;

const rowsOf = (csv: string) => parse<Row>(csv, { columns: true, bom: true });
const exported = async (trader: Trader, range: Input<typeof ROUTE> = {}) =>
  rowsOf(await trader.call(ROUTE, range));
const total = (rows: Row[], column: string) => sum(rows.map((row) => fromDecimal(row[column]!)));

test('every kind of movement is there, and cash adds up to the balance', async () => {
  const { ann, withdraw, ended } = await withdrawer(hunch, usd(500));
  const [won, open] = [await hunch.openMarket(), await hunch.openMarket()];
  const own = await ann.createMarket({ liquidity: '100' });
  await (await hunch.signUp({ cash: usd(10) })).buy(own, { amount: '10' });
  await ann.buy(won, { id: 'opening', amount: '100' });
  await ann.sell(won, { shares: '33.333333' });
  await ann.buy(won, { position: 'no', shares: '7' });
  await ann.buy(open, { shares: '10', limitPrice: '0.123' });
  await hunch.resolve(won, { outcome: 'YES' });
  await hunch.resolve(own, { outcome: 'NO' });
  await expect.poll(async () => (await exported(ann)).length).toBe(9);
  await withdraw();
  await ended();

  faults.set('sendTransaction', () => ({ result: 'accepted, and never passed on' }));
  await withdraw({ id: 'lost' });
  await vi.waitUntil(async () => {
    const row = await withdrawals.model(hunch.deps.db).findOne({ requestId: 'lost' }).lean();
    return (await hunch.deps.ledger.submit(refundWithdrawal(row!, 'Lost')))?.status === 'failed';
  }, 20_000);
  await withdraw({ id: 'waiting' });

  const rows = await exported(await ann.withKey('read'));
  const ofType = (type: string) => rows.filter((row) => row.type === type);
  const { cash, reserved, realizedPnl } = await ann.call('GET /api/portfolio');
  expect(reserved).toBe('1.23');
  expect(total(rows, 'cash')).toBe(usd(cash) + usd(reserved));
  expect(usd(rows.at(-1)!.balance!)).toBe(total(rows, 'cash'));
  expect(total(rows, 'realized_profit')).toBe(usd(realizedPnl));

  expect(new Set(rows.map(({ type }) => type)).size).toBe(8);
  expect(ofType('buy')[0]).toMatchObject({
    ...{ market: won.title, outcome: 'YES', position: 'yes', order_id: 'opening' },
    ...{ price: '0.516754', cash: '-100', balance: '300', cost: '100', realized_profit: '' },
  });
  expect(ofType('liquidity_return')).toMatchObject([
    { cash: '110', cost: '100', realized_profit: '10' },
  ]);
  expect(ofType('withdrawal')).toMatchObject([
    { status: 'completed', amount: '10', cash: '-10' },
    { status: 'failed', amount: '10', cash: '0' },
    { status: 'pending', amount: '10', cash: '-10' },
  ]);
});

test('a range opens with the balance before it, and takes in the whole of its last day', async () => {
  const market = await hunch.openMarket();
  // To noon, so that no day ends in the middle of a step.
  hunch.advanceClock(1.5 * DAY - (hunch.deps.now() % DAY));
  const ann = await hunch.signUp({ cash: usd(50) });
  for (const amount of ['1', '2', '4']) {
    hunch.advanceClock(DAY);
    await ann.buy(market, { amount });
  }
  const [deposit, first, second, third] = (await exported(ann)) as [Row, Row, Row, Row];
  const summary = async (range: Input<typeof ROUTE>) =>
    (await exported(ann, range)).map(({ type, cash, balance }) => [type, cash, balance].join(' '));

  const secondAlone = ['opening_balance 49 49', 'buy -2 47'];
  expect(await summary({ from: second.date, to: second.date })).toEqual(secondAlone);
  expect(await summary({ from: second.time, to: third.time })).toEqual(secondAlone);
  expect(await summary({ to: first.date })).toEqual(['deposit 50 50', 'buy -1 49']);
  expect(await summary({ from: '2999-01-01' })).toEqual(['opening_balance 43 43']);
  expect(await summary({ from: '2001-01-01', to: deposit.time })).toEqual(['opening_balance 0 0']);
  expect(await exported(await hunch.signUp())).toEqual([]);

  const why = async (range: Input<typeof ROUTE>) =>
    (await refusal(ann.call(ROUTE, range))).explanation;
  expect(await why({ from: second.date, to: first.date })).toBe('to must come after from');
  for (const from of ['01/02/2027', '2027-02-30', '2027-01-05T10:00:00']) {
    expect(await why({ from })).toMatch(/^from must be a day, such as 2027-01-05, or a time/);
  }
});

test("people's text stays text in a spreadsheet, and a loss stays a number", async () => {
  const ann = await hunch.signUp({ cash: usd(50) });
  const formulas = ['=1+1', '+A1', '-2+3', '@SUM(A1)', '＝1', "'quoted"];
  const marked = [...formulas, '3-1', '007', '1e5', 'TRUE', 'Mar 5', 'June 2027'];
  const plain = ['a;=1+1', 'Say "yes", Zoë 🎉', '49ers', 'May', 'By Mar 5'];
  const outcomes = [...marked, ...plain].map((name) => ({ name }));
  const market = await hunch.openMarket({ title: '=1+1', outcomes });
  for (const { id } of market.outcomes) await ann.buy(market, { outcome: id, amount: '1.5' });

  const response = await ann.fetch('/api/portfolio/export.csv');
  const bytes = Buffer.from(await response.arrayBuffer());
  expect(response.headers.get('Content-Type')).toBe('text/csv; charset=utf-8');
  expect(response.headers.get('Content-Disposition')).toMatch(/^attachment; filename=.+\.csv/);
  expect(bytes.toString('hex', 0, 3)).toBe('efbbbf');
  expect(bytes.toString()).toContain(',"a;=1+1",');

  const buys = rowsOf(bytes.toString()).slice(1);
  expect(buys.map(({ outcome }) => outcome)).toEqual([
    ...marked.map((name) => `'${name}`),
    ...plain,
  ]);
  expect(buys[0]).toMatchObject({ market: "'=1+1", cash: '-1.5' });
});

test('a long record is read only as fast as it is taken, and ends where it stood', async () => {
  const market = await hunch.openMarket();
  const ann = await hunch.signUp({ cash: usd(50) });
  const buy = { action: 'place', marketId: market.id, outcome: 'yes', side: 'buy' } as const;
  for (let call = 0; call < 16; call++) {
    const ids = Array.from({ length: 100 }, (_, index) => `${call}-${index}`);
    await ann.call('POST /api/orders/batch', {
      items: ids.map((id) => ({ ...buy, id, amount: '0.01' })),
    });
  }
  const find = vi.spyOn(transactions.model(hunch.deps.db), 'find');

  const { content } = await exportStatement(hunch.deps.db, ann.user.id, {});
  await once(content, 'readable');
  await ann.buy(market, { amount: '1' });
  const pagesReadAhead = find.mock.calls.length;
  find.mockRestore();
  const rows = rowsOf(Buffer.concat(await content.toArray()).toString());

  expect(pagesReadAhead).toBeLessThanOrEqual(1);
  expect(rows).toHaveLength(1_601);
  expect([total(rows, 'cash'), rows.at(-1)!.balance]).toEqual([usd(34), '34']);
});
