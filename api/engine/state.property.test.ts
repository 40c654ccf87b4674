import assert from 'node:assert/strict';
import fc from 'fast-check';
import { test } from 'vitest';
import { isRefusal } from '../shared/errors.ts';
import { priceOf } from '../shared/markets/pricing.ts';
import { sum } from '../shared/money.ts';
import { open, play, requestFor, runs, scenarios } from '../testing/naive-traders.ts';
import { bookDepth, findHolding, nextRelease } from './index.ts';

test('the quote equals the fill, and neither a quote nor a refusal changes anything', () => {
  fc.assert(
    fc.property(scenarios(), (scenario) => {
      const venue = open(scenario);
      for (const move of scenario.moves) {
        if (move.kind !== 'order') {
          play(venue, move);
          continue;
        }
        const request = requestFor(venue, move);
        const price = () => priceOf(request.position, venue.prices()[request.outcome]!);
        const state = () => [venue.stored(), bookDepth(venue.market, request.outcome, Infinity)];
        const [before, priceBefore] = [state(), price()];
        const quote = venue.quote(request.accountId, request);
        assert.deepEqual(state(), before);

        const result = venue.attempt(request.accountId, request);
        if (isRefusal(result)) {
          assert.deepEqual(state(), before);
          if (!result.refused.startsWith('insufficient')) assert.deepEqual(quote, result);
          continue;
        }
        const { activity, orders } = result.effects;
        const isPair = (outcome: number) =>
          venue.prices().length === 2 || outcome === request.outcome;
        const merged = activity.flatMap((line) =>
          line.type === 'merge' &&
          line.holding.accountId === request.accountId &&
          isPair(line.holding.outcome)
            ? [line.shares]
            : [],
        );
        const inTheWay = ['self_trade', 'sold_all'];
        assert.deepEqual(quote, {
          ...quote,
          // Each pair has two lines.
          redeemed: sum(merged) / 2n,
          cancelledOrders: orders.filter((order) => inTheWay.includes(order.cancelReason!)).length,
          shares: result.order.filledShares,
          amount: result.order.filledAmount,
          priceBefore,
          priceAfter: price(),
          restingShares: result.order.remaining,
          reservedCash: result.order.reservedCash,
        });
      }
    }),
    runs(60),
  );
});

test('the effects alone keep a copy of the orders, holdings, depth and volume', () => {
  fc.assert(
    fc.property(scenarios(fc.constantFrom(2, 3, 4)), (scenario) => {
      const venue = open(scenario);
      const orders = new Map<number, unknown>();
      const holdings = new Map<number, unknown>();
      const depth = new Map<string, bigint>();
      let volume = 0n;
      function keep<Key, Value>(copy: Map<Key, Value>, changes: [Key, Value | null][]) {
        assert.equal(new Map(changes).size, changes.length, 'each is listed once');
        for (const [key, value] of changes) {
          if (value) copy.set(key, value);
          else copy.delete(key);
        }
      }

      for (const move of scenario.moves) {
        const { effects } = play(venue, move);
        if (!effects) continue;
        keep(
          orders,
          effects.orders.map((o) => [o.serial, o.status === 'open' ? { ...o } : null]),
        );
        keep(
          holdings,
          effects.holdings.map((h) => [h.serial, h.shares > 0n ? { ...h } : null]),
        );
        keep(
          depth,
          effects.levels.map((l) => [`${l.outcome} ${l.side} ${l.price}`, l.shares]),
        );
        volume += sum(effects.trades.map(({ amount }) => amount));
      }

      const stored = venue.stored();
      const levels = stored.core.reserves.flatMap((_, outcome) => {
        const { bids, asks } = bookDepth(venue.market, outcome, Infinity);
        return [
          ...bids.map(({ price, shares }) => [`${outcome} bid ${price}`, shares] as const),
          ...asks.map(({ price, shares }) => [`${outcome} ask ${price}`, shares] as const),
        ];
      });
      assert.deepEqual(orders, new Map(stored.orders.map((order) => [order.serial, order])));
      assert.deepEqual(holdings, new Map(stored.holdings.map((held) => [held.serial, held])));
      assert.deepEqual(depth, new Map(levels));
      assert.equal(volume, stored.core.volume);
    }),
    runs(150),
  );
});

test('no account is left with free shares of both YES and NO', () => {
  fc.assert(
    fc.property(scenarios(fc.constantFrom(2, 3)), (scenario) => {
      const venue = open(scenario);
      for (const move of scenario.moves) {
        play(venue, move);
        for (const { accountId, outcome, position, shares, reserved } of venue.market.holdings) {
          const flipped = position === 'yes' ? 'no' : 'yes';
          const other = findHolding(venue.market, accountId, outcome, flipped);
          assert.ok(shares === reserved || other?.shares === other?.reserved);
        }
      }
    }),
    runs(100),
  );
});

test('a market restored before every move behaves like one that was never stored', () => {
  fc.assert(
    fc.property(scenarios(), (scenario) => {
      const [kept, restored] = [open(scenario), open(scenario)];
      for (const move of scenario.moves) {
        restored.restart();
        assert.equal(nextRelease(restored.market), nextRelease(kept.market));
        assert.deepEqual(play(restored, move), play(kept, move));
      }
      kept.now = restored.now = kept.market.core.closesAt;
      restored.restart();
      assert.deepEqual(restored.release(3), kept.release(3));
      assert.deepEqual(restored.stored(), kept.stored());
    }),
    runs(60),
  );
});
