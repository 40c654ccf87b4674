import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { fromDecimal, sum } from '../../shared/money.ts';
import type { MarketView } from '../../shared/views.ts';
import { refusal, usd, useHunch, type Trader } from '../../testing/hunch.ts';

const hunch = useHunch();
const AMEND = 'PATCH /api/orders/:orderId';
const REDEEM = 'POST /api/markets/:marketId/redemption';
const CANDLES = 'GET /api/markets/:marketId/candles';

const rich = () => hunch.signUp({ cash: usd(1_000) });
const bid = (trader: Trader, market: MarketView, fields = {}) =>
  trader.buy(market, { shares: 10, limitPrice: 0.5, ...fields });
const hit = (trader: Trader, market: MarketView, shares: number) =>
  trader.buy(market, { outcome: 'no', shares });
const orderOf = (trader: Trader, { id }: { id: string }) =>
  trader.call('GET /api/orders/:id', { id });

test('an amendment happens once, a refusal changes nothing, and only its owner can send one', async () => {
  const [market, ann, ben] = [await hunch.openMarket(), await rich(), await rich()];
  const { id: orderId } = await bid(ann, market, { timeInForce: 'post_only' });
  const amend = (fields: object, trader = ann) =>
    trader.call(AMEND, { id: randomUUID(), orderId, ...fields });

  const first = await amend({ id: 'first', limitPrice: 0.4, shares: 20 });
  expect(first).toMatchObject({ id: orderId, limitPrice: '0.4', remainingShares: '20' });
  const second = await amend({ shares: 5, expiresAt: '2999-01-01T00:00:00Z' });
  expect(await amend({ id: 'first', limitPrice: 0.4, shares: 20 })).toEqual(first);

  for (const [code, fields] of [
    ['would_cross', { limitPrice: 0.6 }],
    ['insufficient_cash', { shares: 5_000 }],
    ['invalid', { shares: 0.001 }],
    ['invalid', { expiresAt: '2001-01-01T00:00:00Z' }],
    ['invalid', { limitprice: 0.3 }],
    ['invalid', {}],
    ['id_reused', { id: 'first', shares: 1 }],
  ] as const) {
    expect((await refusal(amend(fields))).code).toBe(code);
  }
  expect((await refusal(amend({ shares: 1 }, ben))).code).toBe('not_found');
  expect(await orderOf(ann, second)).toEqual(second);
  expect(await ann.funds()).toEqual({ cash: usd(998), reserved: usd(2) });
  expect((await amend({ expiresAt: null })).expiresAt).toBeNull();
});

test('an order can be placed, amended and filled within one batch, and amended in the next', async () => {
  const [market, ann] = [await hunch.openMarket(), await rich()];
  const terms = { marketId: market.id, outcome: 'yes', side: 'buy', shares: 10 } as const;
  await bid(ann, market, { id: 'old', limitPrice: 0.2 });
  const answers = await ann.call('POST /api/orders/batch', {
    items: [
      { action: 'place', id: 'new', ...terms, limitPrice: 0.3 },
      { action: 'amend', id: 'a', orderId: 'new', limitPrice: 0.6 },
      { action: 'amend', id: 'b', orderId: 'new', limitPrice: 0.4 },
      { action: 'amend', id: 'c', orderId: 'old', limitPrice: 0.25 },
      { action: 'cancel', id: 'old' },
    ],
  });
  expect(answers.map((each) => (each.ok ? each.order.status : each.error.code))).toEqual([
    ...['open', 'filled', 'order_ended', 'open', 'cancelled'],
  ]);
});

test('in a paused market, an order can only be reduced', async () => {
  const [market, ann] = [await hunch.openMarket(), await rich()];
  const { id: orderId } = await bid(ann, market);
  const operator = await hunch.operator();
  await operator.call('POST /api/operator/markets/:marketId/halt', {
    marketId: market.id,
    reason: 'A check',
  });
  expect((await refusal(ann.call(AMEND, { id: 'a', orderId, shares: 11 }))).code).toBe(
    'trading_halted',
  );
  expect((await ann.call(AMEND, { id: 'b', orderId, shares: 9 })).remainingShares).toBe('9');
});

test('offsetting shares become cash once, and the statement adds up', async () => {
  const market = await hunch.openMarket({
    outcomes: ['Red', 'Green', 'Blue'].map((name) => ({ name })),
  });
  const ann = await rich();
  for (const outcome of ['Red', 'Green'])
    await ann.buy(market, { outcome, position: 'no', shares: 30 });
  const before = await ann.funds();

  const request = { id: 'free', marketId: market.id };
  const answer = await ann.call(REDEEM, request);
  const received = [{ outcomeId: market.outcomes[2]!.id, position: 'yes', shares: '30' }];
  expect(answer).toMatchObject({ amount: '30', received });
  expect(await ann.call(REDEEM, request)).toEqual(answer);
  expect((await ann.call(REDEEM, { ...request, id: 'again' })).amount).toBe('0');

  const { cash } = await ann.funds();
  expect(cash - before.cash).toBe(usd(30));
  const [held, ...others] = await ann.call('GET /api/portfolio/bets', { status: 'active' });
  expect([fromDecimal(held!.amount), others]).toEqual([usd(1_000) - cash, []]);
  expect((await ann.call('GET /api/portfolio')).realizedPnl).toBe('0');
  const lines = await ann.call('GET /api/portfolio/transactions');
  expect(lines.slice(0, 3).map(({ type }) => type)).toEqual([
    'conversion',
    'redemption',
    'redemption',
  ]);
  expect(sum(lines.map(({ cashChange }) => fromDecimal(cashChange)))).toBe(cash);

  const operator = await hunch.operator();
  await operator.call('POST /api/operator/markets/:marketId/halt', {
    marketId: market.id,
    reason: 'A check',
  });
  expect((await refusal(ann.call(REDEEM, { ...request, id: 'late' }))).code).toBe('trading_halted');
});

test('the fill that trips a breaker is the last in any market, until it is armed again', async () => {
  const [one, two] = [await hunch.openMarket(), await hunch.openMarket()];
  const [ann, ben] = [await rich(), await rich()];
  const limit = { amount: 6, seconds: 60 };
  await ann.call('PUT /api/breaker', limit);
  const [here, there] = [
    await bid(ann, one, { shares: 100 }),
    await bid(ann, two, { shares: 100 }),
  ];
  await hit(ben, two, 4);
  await ann.buy(one, { shares: 0.1, limitPrice: 0.9, timeInForce: 'ioc' });
  await hunch.restart();
  expect(await ann.call('PUT /api/breaker', limit)).toMatchObject({ status: 'armed', filled: '2' });

  // These are decided in one batch, before any job can run.
  const items = [one, one, two].map(({ id: marketId }) => ({
    ...({ action: 'place', outcome: 'no', side: 'buy', shares: 10 } as const),
    id: randomUUID(),
    marketId,
  }));
  await ben.call('POST /api/orders/batch', { items });
  const ended = { status: 'cancelled', cancelReason: 'breaker' };
  expect(await orderOf(ann, here)).toMatchObject(ended);
  await expect.poll(() => orderOf(ann, there)).toMatchObject({ ...ended, filledShares: '4' });
  expect(await ann.call('GET /api/breaker')).toMatchObject({ status: 'tripped' });
  expect(fromDecimal((await orderOf(ann, here)).filledShares)).toBeLessThanOrEqual(usd(10));
  const titles = async () => (await ann.call('GET /api/notices')).map(({ title }) => title);
  await expect.poll(titles).toContain('Breaker tripped');

  expect((await refusal(bid(ann, two, { limitPrice: 0.1 }))).code).toBe('breaker_tripped');
  expect((await ann.buy(two, { amount: 1 })).status).toBe('filled');
  expect(await ann.call('PUT /api/breaker', limit)).toMatchObject({ status: 'armed', filled: '0' });
  expect((await bid(ann, two, { limitPrice: 0.1 })).status).toBe('open');
  expect((await ann.call('DELETE /api/breaker')).status).toBe('off');
});

test('old fills stop counting, and a hair trigger cannot withdraw what a taker was quoted', async () => {
  const [market, ann, ben] = [await hunch.openMarket(), await rich(), await rich()];
  await ann.call('PUT /api/breaker', { amount: 3, seconds: 60 });
  for (let placed = 0; placed < 3; placed++) await bid(ann, market);
  await hit(ben, market, 4);
  hunch.advanceClock(64_000);
  await hit(ben, market, 4);
  expect(await ann.call('GET /api/breaker')).toMatchObject({ status: 'armed', filled: '2' });

  expect(await hit(ben, market, 20)).toMatchObject({ filledAmount: '10' });
  expect(await ann.call('GET /api/breaker')).toMatchObject({ status: 'tripped', filled: '12' });
  expect((await ann.funds()).reserved).toBe(0n);
});

test('candles of any length agree with the prices that stood, page by page', async () => {
  const [market, ann] = [await hunch.openMarket(), await rich()];
  const marketId = market.id;
  const stood = [{ time: Date.parse(market.createdAt), price: 0.5, amount: 0 }];
  for (const [step, pause] of [0, 0, 11, 0, 25, 70, 0, 0, 400, 12, 4_000, 0].entries()) {
    hunch.advanceClock(pause * 1_000);
    const amount = 5 + ((step * 7) % 20);
    const { createdAt } = await ann.buy(market, { outcome: step % 3 ? 'no' : 'yes', amount });
    const { outcomes } = await ann.call('GET /api/markets/:marketId', { marketId });
    stood.push({ time: Date.parse(createdAt), price: Number(outcomes[0]!.probability), amount });
  }

  for (const seconds of [10, 30, 60, 420, 3_600, 86_400]) {
    const startOf = ({ time }: { time: number }) => time - (time % (seconds * 1_000));
    const expected = [...new Set(stood.map(startOf))].map((start) => {
      const within = stood.filter((point) => startOf(point) === start);
      const open = stood.findLast(({ time }) => time < start)?.price ?? 0.5;
      const prices = [open, ...within.map(({ price }) => price)];
      return {
        time: new Date(start).toISOString(),
        open: String(open),
        high: String(Math.max(...prices)),
        low: String(Math.min(...prices)),
        close: String(prices.at(-1)),
        volume: String(within.reduce((total, { amount }) => total + amount, 0)),
      };
    });
    const paged = [];
    let cursor: string | undefined;
    do {
      const page = await ann.page(CANDLES, { marketId, seconds, limit: 2, cursor });
      paged.push(...page.items);
      cursor = page.nextCursor;
    } while (cursor);
    expect(paged).toEqual(expected);
    if (seconds > 10) continue;
    const between = { from: expected[1]!.time, to: expected[3]!.time };
    expect(await ann.call(CANDLES, { marketId, seconds, ...between })).toEqual(
      expected.slice(1, 3),
    );
  }
  const uneven = await refusal(ann.call(CANDLES, { marketId, seconds: 7_210 }));
  expect(uneven.explanation).toContain('a multiple of 60 seconds');
});
