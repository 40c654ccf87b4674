import assert from 'node:assert/strict';
import fc from 'fast-check';
import { test } from 'vitest';
import { STARTING_CASH } from '../testing/naive-exchange.ts';
import { open, play, runs, scenarios } from '../testing/naive-traders.ts';
import { followMarket, placeOrder } from './index.ts';
import type { Holding, Order } from './types.ts';

test('a market that follows the changes of another ends as that one does', () => {
  fc.assert(
    fc.property(scenarios(), fc.integer({ min: 1, max: 8 }), (scenario, movesAtOnce) => {
      const [leader, follower] = [open(scenario), open(scenario)];
      for (let first = 0; first < scenario.moves.length; first += movesAtOnce) {
        const holdings = new Set<Holding>();
        const orders = new Set<Order>();
        for (const move of scenario.moves.slice(first, first + movesAtOnce)) {
          const { effects } = play(leader, move);
          for (const holding of effects?.holdings ?? []) holdings.add(holding);
          for (const order of effects?.orders ?? []) orders.add(order);
        }
        const { core } = leader.market;
        const changed = structuredClone({ core, holdings: [...holdings], orders: [...orders] });
        followMarket(follower.market, changed.core, changed.holdings, changed.orders);

        assert.deepEqual(follower.stored(), leader.stored());
        assert.equal(follower.market.restingShares, leader.market.restingShares);
        assert.equal(
          follower.market.expiries.soonest?.order.serial,
          leader.market.expiries.soonest?.order.serial,
        );
      }
      // The same sweep meets the same orders in the same priority.
      for (const position of ['yes', 'no'] as const) {
        const sweep = {
          id: position,
          side: 'buy',
          position,
          size: { amount: STARTING_CASH / 4n },
        } as const;
        const request = leader.request('sweeper', sweep);
        const [followed, led] = [follower, leader].map(({ market }) =>
          placeOrder(market, request, STARTING_CASH, leader.now),
        );
        assert.deepEqual(followed, led);
      }
    }),
    runs(30),
  );
});
