import { describe, expect, test } from 'vitest';
import { fromDecimal, sum, toDecimal } from '../../shared/money.ts';
import type { MarketView } from '../../shared/views.ts';
import { refusal, usd, useHunch } from '../../testing/hunch.ts';

const hunch = useHunch();

const THREE_WAY = [
  { name: 'Red', probability: '0.5' },
  { name: 'Green', probability: '0.3' },
  { name: 'Blue', probability: '0.2' },
];

const reload = ({ id }: MarketView) =>
  hunch.visitor.call('GET /api/markets/:marketId', { marketId: id });
const bookOf = ({ id }: MarketView, outcome?: string) =>
  hunch.visitor.call('GET /api/markets/:marketId/book', { marketId: id, outcome });

describe('market orders', () => {
  test('a buy takes cash, gives shares and moves the price', async () => {
    const market = await hunch.openMarket();
    const trader = await hunch.signUp({ cash: usd(150) });

    const order = await trader.buy(market, {
      id: 'first',
      outcome: 'yes',
      amount: 100,
      limitPrice: null,
    });

    expect(order).toMatchObject({ id: 'first', status: 'filled', filledAmount: '100' });
    expect(Number(order.filledShares)).toBeCloseTo(193.515567, 4);
    expect(await trader.cash()).toBe(usd(50));
    const after = await reload(market);
    expect(after.outcomes.map(({ probability }) => probability)).toEqual(['0.533484', '0.466516']);
    expect(after.volume).toBe('100');
    const trades = await trader.call('GET /api/markets/:marketId/trades', { marketId: market.id });
    expect(trades).toMatchObject([{ side: 'buy', shares: order.filledShares, amount: '100' }]);
  });

  test('NO on one of several outcomes lowers its price and raises the others', async () => {
    const market = await hunch.openMarket({ outcomes: THREE_WAY });
    const trader = await hunch.signUp({ cash: usd(50) });

    const order = await trader.buy(market, { outcome: 'RED', position: 'no', amount: '50' });

    expect(Number(order.filledShares)).toBeCloseTo(96.274354, 4);
    const prices = (await reload(market)).outcomes.map(({ probability }) => Number(probability));
    expect(prices).toEqual(
      [0.46134, 0.323196, 0.215464].map((price): unknown => expect.closeTo(price, 5)),
    );
  });

  test.each([
    ['whole', 0n],
    ['down to a crumb first', 1_000n],
  ])('a fresh position can be sold %s, and leaves the active list', async (_, crumb) => {
    const market = await hunch.openMarket();
    const trader = await hunch.signUp({ cash: usd(5) });
    const bought = fromDecimal((await trader.buy(market, { amount: 5 })).filledShares);

    await trader.sell(market, { shares: toDecimal(bought - crumb) });
    if (crumb > 0n) expect((await trader.sell(market, { all: true })).filledShares).toBe('0.001');

    expect(await trader.call('GET /api/portfolio/bets', { status: 'active' })).toEqual([]);
    expect(await trader.cash()).toBeLessThanOrEqual(usd(5));
    expect(await trader.cash()).toBeGreaterThan(usd('4.9999'));
  });

  test('refusals name their cause and move nothing', async () => {
    const market = await hunch.openMarket();
    const trader = await hunch.signUp({ cash: usd(10) });

    const refused = await Promise.all(
      [
        trader.buy(market, { amount: '10.01' }),
        trader.sell(market, { shares: 1 }),
        trader.buy(market, { amount: 5, limitPrice: 0.6, timeInForce: 'post_only' }),
        trader.buy(market, { amount: 5, limitPrice: 0.4, timeInForce: 'fok' }),
        trader.buy(market, { amount: 5, maxPrice: 0.5 }),
        trader.buy(market, { amount: 5, outcome: 'Maybe' }),
        trader.buy(market, { amount: 5, marketId: 'nowhere' }),
      ].map(refusal),
    );

    expect(refused.map(({ status, code }) => [status, code])).toEqual([
      [409, 'insufficient_cash'],
      [409, 'insufficient_shares'],
      [409, 'would_cross'],
      [409, 'not_fillable'],
      [409, 'price_moved'],
      [400, 'invalid'],
      [404, 'not_found'],
    ]);
    expect(await trader.funds()).toEqual({ cash: usd(10), reserved: 0n });
  });
});

describe('amounts and prices', () => {
  test('ordinary figures are taken exactly, as numbers or as people type them', async () => {
    const market = await hunch.openMarket();
    const trader = await hunch.signUp({ cash: usd(2000) });

    for (const amount of [2.01, 4.1, '$1,000.50', '.5']) await trader.buy(market, { amount });
    const resting = await trader.buy(market, { shares: 10, limitPrice: 0.29 });
    const immediate = await trader.buy(market, { outcome: 'NO', shares: 10, limitPrice: 0.57 });

    expect(resting).toMatchObject({ status: 'open', limitPrice: '0.29' });
    expect(immediate).toMatchObject({ status: 'filled', filledShares: '10' });
    const lines = await trader.call('GET /api/portfolio/transactions');
    const buys = lines.filter(({ type }) => type === 'buy').map(({ amount }) => amount);
    expect(buys.slice(1).reverse()).toEqual(['2.01', '4.1', '1000.5', '0.5']);
  });

  test.each([
    [{ amount: '1.0000001' }, 'amount'],
    [{ amount: '0.009' }, 'amount'],
    [{ shares: '0.001' }, 'shares'],
    [{ amount: 1, shares: 1 }, 'amount'],
    [{ amount: 1, limitPrice: '0.5005' }, 'limitPrice'],
    [{ amount: 1, timeInForce: 'gtc' as const }, 'limitPrice'],
    [{ amount: 1, limitPrice: 0.4, expiresAt: '2020-01-01T00:00:00Z' }, 'expiresAt'],
    [{ amount: 1, limit_price: 0.4 }, 'limit_price'],
  ])('%j is a 400 that names %s', async (fields, field) => {
    const market = await hunch.openMarket();
    const error = await refusal((await hunch.operator()).buy(market, fields));
    expect([error.status, Object.keys(error.fields)]).toEqual([400, [field]]);
  });
});

describe('limit orders', () => {
  test('a resting bid reserves its cash until it is cancelled', async () => {
    const market = await hunch.openMarket();
    const trader = await hunch.signUp({ cash: usd(20) });

    const order = await trader.buy(market, { id: 'a/b c', shares: 10, limitPrice: '0.3' });

    expect(await trader.funds()).toEqual({ cash: usd(17), reserved: usd(3) });
    expect((await bookOf(market)).bids).toEqual([{ price: '0.3', shares: '10' }]);
    expect((await bookOf(market, 'no')).asks).toEqual([{ price: '0.7', shares: '10' }]);
    expect(await trader.call('GET /api/orders', { status: 'open' })).toEqual([order]);

    const cancelled = await trader.call('DELETE /api/orders/:id', { id: order.id });

    expect(cancelled).toMatchObject({ status: 'cancelled', cancelReason: 'requested' });
    expect(await trader.call('DELETE /api/orders/:id', { id: order.id })).toEqual(cancelled);
    expect(await trader.funds()).toEqual({ cash: usd(20), reserved: 0n });
    expect((await bookOf(market)).bids).toEqual([]);
  });

  test("nobody can see or cancel another's order", async () => {
    const market = await hunch.openMarket();
    const { id } = await (await hunch.operator()).buy(market, { shares: 10, limitPrice: 0.3 });
    const stranger = await hunch.signUp();

    expect((await refusal(stranger.call('GET /api/orders/:id', { id }))).status).toBe(404);
    expect((await refusal(stranger.call('DELETE /api/orders/:id', { id }))).status).toBe(404);
    expect((await bookOf(market)).bids).toHaveLength(1);
  });

  test('the book is walked from its best price, with the pool wherever that is cheaper', async () => {
    const market = await hunch.openMarket();
    const maker = await hunch.signUp({ cash: usd(100) });
    const taker = await hunch.signUp({ cash: usd(1000) });
    for (const [id, limitPrice] of Object.entries({ 60: '0.4', 52: '0.48', 55: '0.45' })) {
      await maker.buy(market, { id, position: 'no', shares: 10, limitPrice });
    }
    const asks = async () => (await bookOf(market)).asks.map(({ price }) => price);
    expect(await asks()).toEqual(['0.52', '0.55', '0.6']);

    await taker.buy(market, { amount: 1000, limitPrice: '0.56', timeInForce: 'ioc' });

    expect(await asks()).toEqual(['0.6']);
    expect(Number((await bookOf(market)).pool.price)).toBeCloseTo(0.56, 5);
    expect(await maker.call('GET /api/orders/:id', { id: '52' })).toMatchObject({
      status: 'filled',
      averagePrice: '0.48',
    });
    expect(await maker.funds()).toEqual({ cash: usd('86.7'), reserved: usd(4) });
  });

  test('an order that expires gives its cash back', async () => {
    const market = await hunch.openMarket();
    const trader = await hunch.signUp({ cash: usd(3) });
    const expiresAt = hunch.timeIn(60_000);
    const { id } = await trader.buy(market, { shares: 10, limitPrice: 0.3, expiresAt });

    hunch.advanceClock(61_000);

    await expect.poll(() => trader.cash()).toBe(usd(3));
    expect((await trader.call('GET /api/orders/:id', { id })).cancelReason).toBe('expired');
  });

  test('trading stops at the end date, and resting orders are released', async () => {
    const market = await hunch.openMarket({ endDate: hunch.timeIn(60_000) });
    const trader = await hunch.signUp({ cash: usd(10) });
    await trader.buy(market, { shares: 10, limitPrice: 0.3 });

    hunch.advanceClock(61_000);

    expect((await refusal(trader.buy(market, { amount: 1 }))).code).toBe('market_closed');
    expect((await reload(market)).status).toBe('closed');
    await expect.poll(() => trader.funds()).toEqual({ cash: usd(10), reserved: 0n });
    expect((await bookOf(market)).pool.asks).toEqual([]);
  });
});

describe('quotes', () => {
  test('a large buy in a thin market fills as its quote said', async () => {
    const market = await hunch.openMarket({ liquidity: 50, outcomes: THREE_WAY });
    await (await hunch.operator()).buy(market, { outcome: 'Green', shares: 40, limitPrice: 0.25 });
    const trader = await hunch.signUp({ cash: usd(500) });
    const terms = { marketId: market.id, outcome: 'Red', amount: 500 };

    const quote = await hunch.visitor.call('GET /api/markets/:marketId/quote', terms);
    const order = await trader.buy(market, { ...terms, maxPrice: quote.averagePrice });

    expect([order.filledShares, order.filledAmount]).toEqual([quote.shares, quote.amount]);
    expect((await bookOf(market)).pool.price).toBe(quote.priceAfter);
  });

  test('when another trade comes first, the bound refuses the order and nothing is lost', async () => {
    const market = await hunch.openMarket({ liquidity: 500 });
    const trader = await hunch.signUp({ cash: usd(500) });
    const terms = { marketId: market.id, outcome: 'YES', amount: 500 };
    const { averagePrice } = await trader.call('GET /api/markets/:marketId/quote', terms);

    await (await hunch.operator()).buy(market, { amount: 200 });

    const error = await refusal(trader.buy(market, { ...terms, maxPrice: averagePrice }));
    expect(error.code).toBe('price_moved');
    expect(await trader.cash()).toBe(usd(500));
  });
});

describe('retries and races', () => {
  test('an order sent three times, twice at once, fills once', async () => {
    const market = await hunch.openMarket();
    const trader = await hunch.signUp({ cash: usd(10) });
    const send = () => trader.buy(market, { id: 'retried', amount: 2 });

    const [first, second] = await Promise.all([send(), send()]);

    expect([second, await send()]).toEqual([first, first]);
    expect(await trader.cash()).toBe(usd(8));
    expect((await refusal(trader.buy(market, { id: 'retried', amount: 3 }))).code).toBe(
      'id_reused',
    );
  });

  test('a refused order stays refused, so a late copy of it cannot trade', async () => {
    const market = await hunch.openMarket();
    const trader = await hunch.signUp();
    const send = () => refusal(trader.buy(market, { id: 'early', amount: 2 }));
    await send();

    await trader.deposit(usd(2));

    expect((await send()).code).toBe('insufficient_cash');
  });

  test('a mistake in an order does not use up its id', async () => {
    const market = await hunch.openMarket();
    const trader = await hunch.signUp({ cash: usd(2) });
    await refusal(trader.buy(market, { id: 'typo', outcome: 'Yse', amount: 2 }));

    expect((await trader.buy(market, { id: 'typo', amount: 2 })).status).toBe('filled');
  });

  test.each([
    [20, 10],
    [50, 1],
  ])('%i simultaneous orders of a dollar spend a balance of %i once', async (count, dollars) => {
    const market = await hunch.openMarket();
    const trader = await hunch.signUp({ cash: usd(dollars) });

    const sent = Array.from({ length: count }, () => trader.buy(market, { amount: 1 }));
    const results = await Promise.allSettled(sent);

    const filled = results.flatMap((result) => (result.status === 'fulfilled' ? result.value : []));
    const refused = results.filter(({ status }) => status === 'rejected');
    expect(filled).toHaveLength(dollars);
    for (const result of refused)
      expect(result).toMatchObject({ reason: { code: 'insufficient_cash' } });
    expect(await trader.cash()).toBe(0n);
    const [position] = await trader.call('GET /api/portfolio/bets');
    expect(position!.shares).toBe(toDecimal(sum(filled.map((o) => fromDecimal(o.filledShares)))));
    expect((await reload(market)).volume).toBe(String(dollars));
  });
});
