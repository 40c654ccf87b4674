import { describe, expect, test } from 'vitest';
import { accepted } from '../shared/errors.ts';
import { averagePrice, ONE } from '../shared/money.ts';
import { buy, exchange, micros, sell, sellAll, spend } from '../testing/naive-exchange.ts';
import { bookDepth, findHolding, findOrder } from './index.ts';

const NO = { position: 'no' } as const;
const level = (price: number, shares: number) => ({ price: micros(price), shares: micros(shares) });

describe('buying', () => {
  test.each([2.01, 4.1])('$%d is spent or reserved exactly, at any ordinary price', (amount) => {
    for (const price of [0.29, 0.57]) {
      const venue = exchange();
      const { order } = venue.place('a', spend(amount, { limitPrice: micros(price) }));

      expect(order.status).toBe(price < 0.5 ? 'open' : 'filled');
      expect(order.filledAmount + order.reservedCash).toBe(micros(amount));
      expect(venue.gain('a')).toBe(-micros(amount));
    }
  });

  test('takes the best offers first, and the pool wherever it is cheaper', () => {
    const venue = exchange();
    const [high, low, middle] = [0.4, 0.48, 0.45].map(
      (price) => venue.place('maker', buy(10, price, NO)).order,
    );
    const asks = [level(0.52, 10), level(0.55, 10), level(0.6, 10)];
    expect(bookDepth(venue.market, 0, 10).asks).toEqual(asks);

    const { effects } = venue.place('a', buy(1_000, 0.56, { timeInForce: 'ioc' }));

    const paid = effects.trades.map(({ amount, shares }) => averagePrice(amount, shares));
    expect(paid.map((price) => Math.round(Number(price) / 1_000))).toEqual([
      510, 520, 535, 550, 555,
    ]);
    expect(effects.orders.slice(1)).toEqual([low, middle]);
    expect([low?.filledAmount, middle?.filledAmount]).toEqual([micros(4.8), micros(4.5)]);
    expect(high).toMatchObject({ status: 'open', filledShares: 0n });
    expect(venue.prices()[0]).toBe(micros(0.56));
  });

  test('fills the oldest order at a price first', () => {
    const venue = exchange();
    const first = venue.place('a', buy(10, 0.5)).order;
    const second = venue.place('b', buy(10, 0.5)).order;

    venue.place('c', buy(14, 0.5, NO));

    expect(first).toMatchObject({ status: 'filled', reservedCash: 0n });
    expect(second).toMatchObject({ status: 'open', remaining: micros(6), reservedCash: micros(3) });
  });

  test('rests what an amount could not spend within its limit', () => {
    const venue = exchange();
    const { order } = venue.place('a', spend(100, { limitPrice: micros(0.51) }));

    expect(order.filledAmount / ONE).toBe(29n);
    expect(order.reservedCash).toBe(micros(100) - order.filledAmount);
    expect(order.remaining).toBe((order.reservedCash * 100n) / 51n);
  });

  test('leaves no reserved cash behind, however a resting order is cut up', () => {
    const venue = exchange(1_000, [0.333, 0.667]);
    venue.place('seller', spend(10));
    venue.place('other', spend(100, { ...NO, limitPrice: micros(0.667), timeInForce: 'ioc' }));
    const { order } = venue.place('maker', buy('1.000001', 0.333));

    while (order.remaining > micros(0.05)) venue.place('seller', sell('0.010007', null));
    venue.place('seller', sell(1, null));

    expect(order).toMatchObject({ filledShares: 1_000_001n, filledAmount: 333_001n });
    expect(venue.balance('reserved:maker')).toBe(0n);
  });

  test('matches its preview, or is refused once the price has moved past what was accepted', () => {
    const [quiet, busy] = [exchange(100), exchange(100)];
    const quote = accepted(quiet.quote('', spend(500)));
    const bet = spend(500, { worstAveragePrice: averagePrice(quote.amount, quote.shares) });
    busy.place('rival', spend(50));

    expect(quiet.place('a', bet).order.filledShares).toBe(quote.shares);
    expect(busy.attempt('a', bet)).toMatchObject({ refused: 'price_moved' });
    expect(busy.gain('a')).toBe(0n);
  });
});

describe('selling', () => {
  test('a fresh position sells in full, or down to dust and then the dust', () => {
    const venue = exchange();
    const first = venue.place('a', spend(5));
    venue.place('a', { side: 'sell', size: { shares: first.order.filledShares } });
    const second = venue.place('a', spend(5));
    venue.place('a', { side: 'sell', size: { shares: second.order.filledShares - micros(0.001) } });
    venue.place('a', sell(0.001, null));

    expect(second.holding?.serial).not.toBe(first.holding?.serial);
    for (const { holding } of [first, second]) {
      expect(holding).toMatchObject({ shares: 0n, cost: 0n, settledAt: venue.now });
    }
    expect(findHolding(venue.market, 'a', 0, 'yes')).toBeUndefined();
  });

  test('by amount raises exactly that amount', () => {
    const venue = exchange();
    venue.place('a', spend(50));

    const { order } = venue.place('a', { side: 'sell', size: { amount: micros(20) } });

    expect(order).toMatchObject({ status: 'filled', filledAmount: micros(20) });
    expect(venue.gain('a')).toBe(-micros(30));
  });

  test('everything first cancels the resting sales of that holding alone', () => {
    const venue = exchange();
    venue.place('a', buy(100, null));
    const offer = venue.place('a', sell(60, 0.9)).order;
    const bid = venue.place('a', buy(10, 0.1)).order;

    const { order, holding } = venue.place('a', sellAll());

    expect(offer).toMatchObject({ status: 'cancelled', cancelReason: 'sold_all' });
    expect(bid.status).toBe('open');
    expect(order.filledShares).toBe(micros(100));
    expect(holding).toMatchObject({ shares: 0n, reserved: 0n });
  });

  test('keeps the average cost of the shares that remain', () => {
    const venue = exchange();
    const cost = venue.place('a', buy(100, null)).order.filledAmount;

    const { order, holding } = venue.place('a', sell(50, null));

    expect(holding).toMatchObject({ cost: cost - cost / 2n, returned: order.filledAmount });
  });

  test('can be quoted by a visitor who holds nothing', () => {
    expect(exchange().quote('', sell(10, null))).toMatchObject({ shares: micros(10) });
  });
});

describe('time in force', () => {
  test('an immediate order cancels what it cannot fill', () => {
    const venue = exchange();
    const unfilled = { status: 'cancelled', cancelReason: 'unfilled', remaining: 0n };

    const none = venue.place('a', buy(10, 0.4, { timeInForce: 'ioc' }));
    const part = venue.place('a', buy(1_000, 0.51, { timeInForce: 'ioc' }));

    expect(none).toMatchObject({ order: unfilled, holding: null });
    expect(part.order).toMatchObject(unfilled);
    expect(part.order.filledShares / ONE).toBe(57n);
  });

  test('fill or kill trades whole or not at all', () => {
    const venue = exchange();
    const order = (shares: number) => buy(shares, 0.51, { timeInForce: 'fok' });

    expect(venue.attempt('a', order(58))).toMatchObject({ refused: 'not_fillable' });
    expect(venue.place('a', order(57)).order.status).toBe('filled');
  });

  test('post only rests at the shown price, and is refused if pool or book would trade', () => {
    const venue = exchange(1_000, [0.62, 0.38]);
    const post = { timeInForce: 'post_only' } as const;
    const crossing = { refused: 'would_cross' };

    expect(venue.attempt('a', buy(10, 0.621, post))).toMatchObject(crossing);
    expect(venue.place('a', buy(10, 0.62, post)).order.remaining).toBe(micros(10));
    expect(venue.attempt('b', buy(10, 0.38, { ...post, ...NO }))).toMatchObject(crossing);
  });
});

test("an order cancels its owner's resting order instead of trading with it", () => {
  const venue = exchange();
  const own = venue.place('a', buy(10, 0.5)).order;
  const other = venue.place('b', buy(10, 0.5)).order;

  venue.place('a', buy(10, 0.5, NO));

  expect(own).toMatchObject({ status: 'cancelled', cancelReason: 'self_trade', filledShares: 0n });
  expect(other.status).toBe('filled');
  expect(venue.balance('reserved:a')).toBe(0n);
  expect(findOrder(venue.market, 'a', own.id)).toBeUndefined();
});

describe('with two outcomes', () => {
  test('NO on one is held as YES on the other, while order and trade keep their terms', () => {
    const { order, holding, effects } = exchange().place('a', spend(10, NO));

    expect(holding).toMatchObject({ outcome: 1, position: 'yes' });
    expect([order, ...effects.trades]).toMatchObject([
      { outcome: 0, position: 'no' },
      { outcome: 0, position: 'no' },
    ]);
  });

  test('the second book mirrors the first', () => {
    const venue = exchange();
    venue.place('a', buy(10, 0.3, { outcome: 1 }));

    expect(bookDepth(venue.market, 1, 5)).toEqual({ bids: [level(0.3, 10)], asks: [] });
    expect(bookDepth(venue.market, 0, 5)).toEqual({ bids: [], asks: [level(0.7, 10)] });
  });
});

describe('YES and NO merge into dollars', () => {
  test('at once, with the gain on the older holding', () => {
    const venue = exchange();
    venue.place('maker', buy(10, 0.5, NO));
    const yes = venue.place('a', buy(10, 0.5)).holding;
    venue.place('mover', buy(10_000, 0.7));

    const no = venue.place('a', buy(10, 0.3, NO)).holding;

    expect(yes).toMatchObject({ shares: 0n, spent: micros(5), returned: micros(7) });
    expect(no).toMatchObject({ shares: 0n, spent: micros(3), returned: micros(3) });
    expect(venue.gain('a')).toBe(micros(2));
  });

  test('only once a cancel frees the reserved ones', () => {
    const venue = exchange(1_000, [0.5, 0.3, 0.2]);
    const yes = venue.place('a', buy(10, null)).holding;
    const offer = venue.place('a', sell(10, 0.9)).order;
    const no = venue.place('a', buy(4, null, NO)).holding;
    expect([yes?.shares, no?.shares]).toEqual([micros(10), micros(4)]);

    const { postings } = venue.cancel('a', offer.id);

    expect([yes?.shares, no?.shares]).toEqual([micros(6), 0n]);
    expect(postings).toEqual([{ from: 'market:m', to: 'cash:a', amount: micros(4) }]);
  });
});
