import { expect, test } from 'vitest';
import { accepted } from '../shared/errors.ts';
import { abs } from '../shared/money.ts';
import { buy, exchange, micros, spend } from '../testing/naive-exchange.ts';
import { checkMarket } from './index.ts';

const threeWay = (liquidity = 1_000) => exchange(liquidity, [0.5, 0.3, 0.2]);

test('a bid on another outcome holds its price, and the taker gets more shares for it', () => {
  const venue = threeWay();
  const alone = accepted(venue.quote('a', spend(100)));
  const bid = venue.place('maker', buy(1_000, 0.29, { outcome: 1 })).order;

  const { order } = venue.place('a', spend(100));

  expect(venue.prices()[1]).toBe(micros(0.29));
  expect(bid.filledShares).toBeGreaterThan(0n);
  expect(abs(bid.filledAmount - (bid.filledShares * 29n) / 100n)).toBeLessThanOrEqual(1n);
  expect(order.filledAmount).toBe(micros(100));
  expect(order.filledShares).toBeGreaterThan(alone.shares);
  expect(venue.market.core.volume).toBe(micros(100) + bid.filledAmount);
});

test('buying NO lifts the other outcomes into their offers', () => {
  const venue = threeWay();
  const offer = venue.place('maker', buy(5, 0.79, { outcome: 2, position: 'no' })).order;

  venue.place('a', spend(100, { position: 'no' }));

  expect(offer).toMatchObject({ status: 'filled', filledAmount: micros(3.95), reservedCash: 0n });
  expect(venue.prices()[2]).toBeGreaterThan(micros(0.21));
});

test.each([10, 1_000, 1_000_000_000])(
  'bids that add up to a dollar meet at their prices, whatever the pool holds ($%d)',
  (liquidity) => {
    const venue = threeWay(liquidity);
    const second = venue.place('b', buy(1_000_000, 0.3, { outcome: 1 })).order;
    const third = venue.place('c', buy(1_000_000, 0.2, { outcome: 2 })).order;

    const { order } = venue.place('a', buy(600_000, 0.5, { timeInForce: 'fok' }));

    expect(Number(order.filledAmount) / 1e6).toBeCloseTo(300_000, 3);
    expect(Number(second.filledShares) / 1e6).toBeCloseTo(600_000, 3);
    expect(Number(third.filledShares) / 1e6).toBeCloseTo(600_000, 3);
    expect(checkMarket(venue.market)).toEqual([]);
  },
);

test('a remainder rests with the pool at its limit, after the others have pushed back', () => {
  const venue = threeWay();
  const bid = venue.place('maker', buy(50, 0.29, { outcome: 1 })).order;

  const { order } = venue.place('a', buy(10_000, 0.6));

  expect([bid.status, order.status]).toEqual(['filled', 'open']);
  expect(venue.prices()[0]).toBe(micros(0.6));
});

test("the taker's own bid on another outcome is cancelled, and an expired one is passed by", () => {
  const venue = threeWay();
  const own = venue.place('a', buy(50, 0.29, { outcome: 1 })).order;
  const expired = venue.place('b', buy(50, 0.19, { outcome: 2, expiresAt: 5 })).order;
  venue.now = 5;

  venue.place('a', spend(200));

  expect(own).toMatchObject({ cancelReason: 'self_trade', filledShares: 0n });
  expect(expired).toMatchObject({ status: 'open', filledShares: 0n });
});

test('one order uncrosses all of 49 other books', () => {
  const venue = exchange(1_000, Array<number>(50).fill(0.02));
  const bids = Array.from(
    { length: 49 },
    (_, index) => venue.place('maker', buy(100, 0.019, { outcome: index + 1 })).order,
  );

  const { order } = venue.place('a', spend(500));

  expect(order.filledAmount).toBe(micros(500));
  expect(bids.map(({ status }) => status)).toEqual(Array(49).fill('filled'));
  expect(checkMarket(venue.market)).toEqual([]);
});
