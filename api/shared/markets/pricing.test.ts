import { expect, test } from 'vitest';
import { buy, exchange, micros, spend } from '../../testing/naive-exchange.ts';
import { CENT, ONE } from '../money.ts';
import { poolDepth, priceOf } from './pricing.ts';

test('NO costs a dollar less the probability', () => {
  expect(priceOf('yes', micros(0.62))).toBe(micros(0.62));
  expect(priceOf('no', micros(0.62))).toBe(micros(0.38));
});

test.each([
  ['asks', 'yes', [0.62, 0.38]],
  ['bids', 'no', [0.62, 0.38]],
  ['asks', 'yes', [0.2, 0.3, 0.5]],
  ['bids', 'no', [0.2, 0.3, 0.5]],
] as const)('the pool fills each level of its %s (buying %s at %j)', (side, position, prices) => {
  const venue = exchange(1_000, [...prices]);
  venue.place('earlier', spend(7));
  const levels = poolDepth(venue.prices()[0]!, venue.market.core.liquidityParameter)[side];

  expect(levels).toHaveLength(10);
  for (const { price, shares } of levels) {
    const limitPrice = priceOf(position, price);
    const sweep = buy(1_000_000, null, { position, limitPrice, timeInForce: 'ioc' });
    const { order } = venue.place('a', sweep);

    expect(Number(order.filledShares) / Number(shares)).toBeCloseTo(1, 3);
    expect(venue.prices()[0]).toBe(price);
  }
});

test('depth starts a whole cent away, and ends before a price of 0 or 1', () => {
  const depth = (price: bigint) => poolDepth(price, micros(1_000));

  expect(depth(micros(0.5)).bids[0]?.price).toBe(micros(0.49));
  expect(depth(micros(0.975)).asks.map(({ price }) => price)).toEqual([98n * CENT, 99n * CENT]);
  expect(depth(ONE).asks).toEqual([]);
  expect(depth(0n).bids).toEqual([]);
});
