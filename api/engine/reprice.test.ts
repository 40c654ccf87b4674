import assert from 'node:assert/strict';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { abs, min, sum } from '../shared/money.ts';
import { buy, exchange, micros, spend } from '../testing/naive-exchange.ts';
import { open, play, runs, scenarios } from '../testing/naive-traders.ts';
import { checkMarket, repricePool } from './index.ts';

const LINE = [0.393, 0.607].map(micros);

test('the orders that the price passes go first, a chunk at a time, and the others stay', () => {
  const venue = exchange(1_000, [0.607, 0.393]);
  const orders = [0.6, 0.5, 0.393].map((price) => venue.place('a', buy(10, price)).order);

  expect(repricePool(venue.market, LINE, venue.now, 1).done).toBe(false);
  expect(venue.prices()).toEqual([0.607, 0.393].map(micros));
  expect(repricePool(venue.market, LINE, venue.now, 1).done).toBe(true);

  expect(venue.prices()).toEqual(LINE);
  expect(orders.map(({ cancelReason }) => cancelReason)).toEqual(['repriced', 'repriced', null]);
});

test('a pool that is bought out stays as it is', () => {
  const venue = exchange(10);
  venue.place('a', spend(1_000));
  const before = venue.stored();

  expect(repricePool(venue.market, LINE, venue.now, 1).done).toBe(true);
  expect(venue.stored()).toEqual(before);
});

test('after any trading, the pool is as deep as its shares allow and every share is backed', () => {
  fc.assert(
    fc.property(scenarios(), (scenario) => {
      const venue = open(scenario);
      for (const move of scenario.moves) play(venue, move);
      const { core } = venue.market;
      const { reserves } = core;
      const prices = scenario.opening.prices.toReversed();

      repricePool(venue.market, prices, venue.now, Infinity);

      assert.deepEqual(checkMarket(venue.market), []);
      if (core.reserves === reserves) return;
      assert.ok(
        sum(venue.prices().map((price, n) => abs(price - prices[n]!))) <= 2 * prices.length,
      );
      const spare = core.provisions[0]!.spareShares.reduce(min);
      assert.ok(spare >= 0n && spare < 2_000n, `${spare} shares are spare`);
    }),
    runs(60),
  );
});
