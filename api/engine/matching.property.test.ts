import assert from 'node:assert/strict';
import fc from 'fast-check';
import { test } from 'vitest';
import { priceOf } from '../shared/markets/pricing.ts';
import { abs, CENT, ONE } from '../shared/money.ts';
import { NaiveBook } from '../testing/naive-book.ts';
import type { NaiveExchange } from '../testing/naive-exchange.ts';
import { open, play, runs, scenarios } from '../testing/naive-traders.ts';
import { nextRelease } from './index.ts';
import type { Order } from './types.ts';

const manyOutcomes = fc.constantFrom(3, 3, 3, 4, 5, 8, 50);
const isBid = ({ side, position }: Order) => (side === 'buy') === (position === 'yes');
const yesPrice = ({ position, limitPrice }: Order) => priceOf(position, limitPrice!);

/** By how much an order's limit is better than the pool's price. Above zero, it is crossed. */
function edgeOver(prices: bigint[], order: Order) {
  return (yesPrice(order) - prices[order.outcome]!) * (isBid(order) ? 1n : -1n);
}

function liveOrders(venue: NaiveExchange) {
  return venue.stored().orders.filter(({ expiresAt }) => (expiresAt ?? Infinity) > venue.now);
}

/** Millionths of price. A millionth of a share moves the shallowest pool by about that much. */
const slack = (venue: NaiveExchange) => 1n + 20_000_000n / venue.market.core.liquidityParameter;

test('no order is left crossed with the pool or with another order', () => {
  fc.assert(
    fc.property(scenarios(), (scenario) => {
      const venue = open(scenario);
      for (const move of scenario.moves) {
        play(venue, move);
        const prices = venue.prices();
        const orders = liveOrders(venue);
        for (const order of orders) {
          assert.ok(order.remaining * order.limitPrice! > (CENT - 1n) * ONE, `${order.id} is dust`);
          const edge = edgeOver(prices, order);
          assert.ok(edge <= slack(venue), `${order.id} is crossed by ${edge}`);
          if (!isBid(order)) continue;
          const asks = orders.filter((other) => other.outcome === order.outcome && !isBid(other));
          assert.ok(asks.every((ask) => yesPrice(ask) > yesPrice(order)));
        }
      }
    }),
    runs(250),
  );
});

test('makers fill by price and time, at their own price, and only once the pool reaches it', () => {
  fc.assert(
    fc.property(scenarios(manyOutcomes), (scenario) => {
      const venue = open(scenario);
      for (const move of scenario.moves) {
        const { placement } = play(venue, move);
        if (!placement) continue;
        for (const line of placement.effects.activity) {
          if (!('order' in line) || !line.order || line.order === placement.order) continue;
          const maker = line.order;
          assert.notEqual(maker.accountId, placement.order.accountId);
          assert.ok((maker.expiresAt ?? Infinity) > venue.now);
          assert.ok(abs(line.amount * ONE - line.shares * maker.limitPrice!) < ONE);
          const edge = edgeOver(venue.prices(), maker);
          assert.ok(edge >= -slack(venue), `${maker.id} filled ${-edge} early`);

          for (const other of liveOrders(venue)) {
            if (other.outcome !== maker.outcome || isBid(other) !== isBid(maker)) continue;
            const lead = (yesPrice(maker) - yesPrice(other)) * (isBid(maker) ? 1n : -1n);
            assert.ok(lead > 0n || (lead === 0n && maker.serial <= other.serial));
          }
        }
      }
    }),
    runs(200),
  );
});

test('a taker gets its size exactly, within its limit, unless the limit stops it', () => {
  fc.assert(
    fc.property(scenarios(), (scenario) => {
      const venue = open(scenario);
      for (const move of scenario.moves) {
        const { request, placement } = play(venue, move);
        if (!request || !placement) continue;
        const { order, effects } = placement;
        const { size } = request;
        const short =
          'amount' in size
            ? size.amount - order.filledAmount
            : 'shares' in size
              ? size.shares - order.filledShares
              : (placement.holding?.shares ?? 1n);
        assert.ok(short >= 0n);
        if (order.limitPrice === null) {
          assert.deepEqual([short, order.status], [0n, 'filled']);
          continue;
        }

        const { liquidityParameter, reserves } = venue.market.core;
        const floatError = (liquidityParameter * BigInt(reserves.length + 16)) >> 50n;
        const rounding = BigInt(effects.orders.length + effects.trades.length) * (1n + floatError);
        const excess = order.filledAmount * ONE - order.filledShares * order.limitPrice;
        assert.ok((order.side === 'buy' ? excess : -excess) <= rounding * ONE, 'past its limit');
        if (order.status !== 'filled') assert.ok(edgeOver(venue.prices(), order) <= slack(venue));
        if ('amount' in size && order.side === 'buy' && order.status === 'open') {
          assert.equal(order.reservedCash, short);
        }
      }
    }),
    runs(200),
  );
});

test('fills, book and pool agree with a naive sorted array', () => {
  fc.assert(
    fc.property(scenarios(fc.constant(2)), (scenario) => {
      const venue = open(scenario);
      const naive = new NaiveBook(venue.market.core);
      for (const move of scenario.moves) {
        const before = venue.stored();
        const { request, placement, effects } = play(venue, move);
        const removed = effects?.orders.filter(({ cancelReason }) =>
          ['requested', 'expired', 'sold_all'].includes(cancelReason ?? ''),
        );
        naive.remove(removed?.map(({ id }) => id) ?? []);

        if (request && placement) {
          const { order } = placement;
          const makers = placement.effects.activity.flatMap((line) =>
            'order' in line && line.order && line.order !== order
              ? [[line.order.id, line.shares] as const]
              : [],
          );
          const held = before.holdings.find(
            ({ accountId, outcome }) => accountId === order.accountId && outcome === order.outcome,
          );
          assert.deepEqual(naive.place(request, held?.shares ?? 0n, venue.now), {
            shares: order.filledShares,
            amount: order.filledAmount,
            makers: Object.fromEntries(makers),
          });
        }
        assert.deepEqual(venue.market.core.reserves, naive.pool.reserves);
        assert.deepEqual(
          venue.stored().orders.map(({ id, remaining }) => [id, remaining]),
          naive.orders.map(({ id, shares }) => [id, shares]),
        );
        const due = naive.orders.map(({ expiresAt }) =>
          Math.min(expiresAt, venue.market.core.closesAt),
        );
        assert.equal(nextRelease(venue.market), due.length > 0 ? Math.min(...due) : null);
      }
    }),
    runs(200),
  );
});
