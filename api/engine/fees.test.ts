import { describe, expect, test } from 'vitest';
import { accepted } from '../shared/errors.ts';
import { abs, sum } from '../shared/money.ts';
import { buy, exchange, micros, sell, sellAll, spend } from '../testing/naive-exchange.ts';
import { checkMarket, costApartFromFees, netPaidIn } from './index.ts';

/** Careful rounding may cost the taker a few millionths more, and never less. */
function expectAtCost(actual: bigint | undefined, exact: number, worse: 1n | -1n = 1n) {
  const loss = worse * (actual! - micros(exact));
  expect(loss).toBeGreaterThanOrEqual(0n);
  expect(loss).toBeLessThanOrEqual(4n);
}

describe('worked examples', () => {
  test('a number of shares costs its price and the fee', () => {
    const { order } = exchange(1_000, [0.5, 0.5], 0.07).place('a', buy('193.515567', null));
    expectAtCost(order.fee, 3.381454);
    expectAtCost(order.filledAmount - order.fee!, 100);
  });

  test('an amount includes the fee', () => {
    const venue = exchange(1_000, [0.5, 0.5], 0.07);
    const { order } = venue.place('a', spend(100));
    expect(order).toMatchObject({ status: 'filled', filledAmount: micros(100) });
    expectAtCost(order.filledShares, 187.371686, -1n);
    expectAtCost(order.fee, 3.274403);
    expect(venue.prices()[0]).toBe(micros(0.532423));
  });

  test('liquidity deepens the pool at the same price', () => {
    const venue = exchange(1_000);
    venue.place('a', spend(100));
    expectAtCost(venue.market.core.liquidityParameter, 1442.695041, -1n);
    accepted(venue.provide('b', micros(550)));
    expectAtCost(venue.market.core.liquidityParameter, 2164.042561, -1n);
    expect(venue.prices()[0]).toBe(micros(0.533484));

    expectAtCost(venue.place('a', spend(100)).order.filledShares, 183.813323, -1n);
    expect(venue.prices()[0]).toBe(micros(0.554551));
  });
});

test('a maker pays nothing, and shares the fee with the house', () => {
  const venue = exchange(1_000, [0.4, 0.6], 0.1);
  const resting = venue.place('maker', buy(100, 0.6, { position: 'no' })).order;
  const { order, effects } = venue.place('taker', buy(100, 0.4));

  expect(order).toMatchObject({ fee: micros(2.4), filledAmount: micros(42.4) });
  expect(resting).not.toHaveProperty('fee');
  expect([venue.gain('maker'), venue.gain('house')]).toEqual([-micros(58.8), micros(1.2)]);
  expect(venue.market.core.undividedFees).toBe(0n);
  expect(effects.trades).toMatchObject([{ amount: micros(40) }]);
});

test('a limit price leaves the fee out, and a worst average price counts it', () => {
  const venue = exchange(1_000, [0.4, 0.6], 0.1);
  venue.place('maker', buy(100, 0.6, { position: 'no' }));
  const bounded = buy(10, 0.4, { worstAveragePrice: micros(0.42) });
  expect(venue.attempt('taker', bounded)).toMatchObject({ refused: 'price_moved' });
  expect(venue.place('taker', buy(10, 0.4)).order.status).toBe('filled');
});

test('a sale for an amount brings that much after its fee', () => {
  const venue = exchange(1_000, [0.5, 0.5], 0.07);
  venue.place('a', spend(500));
  const before = venue.gain('a');
  const { order } = venue.place('a', { side: 'sell', size: { amount: micros(100) } });
  expect(order.status).toBe('filled');
  expect(order.fee).toBeGreaterThan(micros(2));
  expect(venue.gain('a') - before).toBe(micros(100));
});

test('a holding tells its fees from what it put into the collateral', () => {
  const venue = exchange(1_000, [0.5, 0.5], 0.07);
  const { holding, order } = venue.place('a', spend(100));
  expect(costApartFromFees(holding!)).toBe(micros(100) - order.fee!);
  venue.place('a', sell(50, null));
  expect(netPaidIn(holding!)).toBe(venue.market.core.collateral - micros(1_000));
  venue.place('a', sellAll());
  expect(costApartFromFees(holding!)).toBe(0n);
  expect(netPaidIn(holding!)).toBe(venue.market.core.collateral - micros(1_000));
});

describe('uncrossing', () => {
  test('charges for the shares of the taker alone, and pays the makers by their prices', () => {
    const venue = exchange(10, [0.5, 0.3, 0.2], 0.1);
    venue.place('b', buy(10_000, 0.3, { outcome: 1 }));
    venue.place('c', buy(10_000, 0.2, { outcome: 2 }));
    const { order } = venue.place('a', buy(10_000, 0.5, { timeInForce: 'ioc' }));

    const near = (actual: bigint, dollars: number) => abs(actual - micros(dollars)) < 10n;
    expect(near(order.fee!, 250)).toBe(true);
    expect(near(venue.gain('b') + micros(3_000), 75)).toBe(true);
    expect(near(venue.gain('c') + micros(2_000), 50)).toBe(true);
    expect(checkMarket(venue.market)).toEqual([]);
  });

  test.each(['yes', 'no'] as const)('costs a %s what its shares would one by one', (position) => {
    const stage = (rate: number) => {
      const venue = exchange(10_000, [0.4, 0.3, 0.2, 0.1], rate);
      const limits = position === 'yes' ? [0.28, 0.25, 0.17] : [0.68, 0.65, 0.77];
      limits.forEach((limit, n) =>
        venue.place('b', buy(1_500, limit, { position, outcome: n < 2 ? 1 : 2 })),
      );
      return venue;
    };
    const free = stage(0);
    const steps = Array.from(
      { length: 500 },
      () => free.place('a', buy(20, null, { position })).order,
    );
    const byShare = sum(
      steps.map(({ filledAmount: cost }) => (cost * (micros(20) - cost)) / micros(20)),
    );

    const { order, effects } = stage(0.1).place('a', buy(10_000, null, { position }));
    expect(effects.orders).toHaveLength(4);
    expect(Number(order.fee) / Number(byShare)).toBeCloseTo(0.1, 6);
  });
});
