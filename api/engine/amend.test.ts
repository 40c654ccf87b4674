import assert from 'node:assert/strict';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { accepted, isRefusal } from '../shared/errors.ts';
import { ONE, sum, TICK } from '../shared/money.ts';
import { buy, exchange, micros, sell, type NaiveExchange } from '../testing/naive-exchange.ts';
import { open, play, runs, scenarios, TRADERS } from '../testing/naive-traders.ts';
import { checkMarket, findOrder, followMarket, pullOrders, type Order } from './index.ts';
import { noEffects } from './step.ts';

const hit = (venue: NaiveExchange, shares: number) =>
  venue.place('taker', buy(shares, null, { position: 'no' }));

test.each([
  ['fewer shares', { shares: micros(6) }, 'a'],
  ['another expiry', { expiresAt: 500 }, 'a'],
  ['more shares', { shares: micros(11) }, 'b'],
])('an order amended to %s has the right place after a restart', (_, change, first) => {
  const venue = exchange();
  const { order } = venue.place('a', buy(10, 0.5));
  venue.place('b', buy(10, 0.5));
  accepted(venue.amend(order, change));
  venue.restart();
  expect(hit(venue, 2).effects.orders.map(({ accountId }) => accountId)).toEqual(['taker', first]);
});

test('the size counts what has filled, so a fill on the way adds nothing', () => {
  const venue = exchange();
  const { order } = venue.place('a', buy(10, 0.5));
  hit(venue, 4);
  const moved = accepted(venue.amend(order, { shares: micros(10), limitPrice: micros(0.4) })).order;
  expect(moved).toMatchObject({ filledShares: micros(4), remaining: micros(6), amendments: 1 });
  expect(venue.balance('reserved:a')).toBe(micros(2.4));
  expect(accepted(venue.amend(order, { shares: micros(3) })).order.cancelReason).toBe('requested');
  expect(venue.amend(order, { shares: micros(20) })).toMatchObject({ refused: 'order_ended' });
});

test('an order can use its own cash or shares again, and no more', () => {
  const venue = exchange();
  venue.place('a', buy(10, null));
  const sale = venue.place('a', sell(10, 0.9)).order;
  accepted(venue.amend(sale, { limitPrice: micros(0.8) }));
  expect(venue.amend(sale, { shares: micros(11) })).toMatchObject({
    refused: 'insufficient_shares',
  });

  const bid = venue.place('b', buy(10, 0.4)).order;
  venue.balances.set('cash:b', 0n);
  accepted(venue.amend(bid, { limitPrice: micros(0.2), shares: micros(20) }));
  expect(venue.amend(bid, { shares: micros(21) })).toMatchObject({ refused: 'insufficient_cash' });
});

test('orders that a breaker has no room to cancel are frozen, and never fill', () => {
  const venue = exchange();
  const [, left] = [venue.place('a', buy(10, 0.5)), venue.place('a', buy(10, 0.5))];
  expect(pullOrders(venue.market, ['a'], venue.now, 1).orders).toHaveLength(1);
  hit(venue, 50);
  expect(left.order).toMatchObject({ status: 'open', filledShares: 0n });
  expect(venue.amend(left.order, { limitPrice: micros(0.6) })).toMatchObject({
    refused: 'order_ended',
  });
});

const changes = fc.record({
  pick: fc.nat(),
  ticks: fc.option(fc.bigInt(-30n, 30n), { freq: 2 }),
  percent: fc.option(fc.bigInt(0n, 200n), { freq: 3 }),
  lifetime: fc.constantFrom(undefined, undefined, null, 3, 20),
});

/** What the same account gets by cancelling the order and placing it anew. */
function cancelAndPlace(venue: NaiveExchange, old: Order, amended: Order, shares: bigint) {
  venue.cancel(old.accountId, old.id);
  const { limitPrice, expiresAt } = amended;
  return venue.attempt(old.accountId, { ...old, limitPrice, expiresAt, size: { shares } });
}

test('an amendment is refused whole, or keeps the books and trades as a new order would', () => {
  const seen = { refused: 0, kept: 0, moved: 0, traded: 0 };
  fc.assert(
    fc.property(
      scenarios(),
      fc.array(changes, { minLength: 80, maxLength: 80 }),
      (scenario, list) => {
        const [venue, follower, other] = [open(scenario), open(scenario), open(scenario)];
        const follow = (effects = noEffects()) => {
          const copy = structuredClone({ core: venue.market.core, ...effects });
          followMarket(follower.market, copy.core, copy.holdings, copy.orders);
        };
        for (const [index, move] of scenario.moves.entries()) {
          follow(play(venue, move).effects);
          const before = venue.stored();
          const { pick, ticks, percent, lifetime } = list[index]!;
          const old = before.orders[pick % before.orders.length];
          if (!old) continue;
          const limitPrice = old.limitPrice! + (ticks ?? 0n) * TICK;
          const shares = (old.remaining * (percent ?? 100n)) / 100n;
          const expiresAt = lifetime && venue.now + lifetime;
          other.market = venue.market;
          other.restart();
          other.now = venue.now;
          for (const [account, amount] of venue.balances) other.balances.set(account, amount);

          const result = venue.amend(old, {
            limitPrice,
            shares: old.filledShares + shares,
            expiresAt,
          });
          if (isRefusal(result)) {
            seen.refused++;
            assert.deepEqual(venue.stored(), before);
            continue;
          }
          const { order, effects } = result;
          follow(effects);
          if (order.serial === old.serial) {
            seen.kept++;
            assert.ok(order.limitPrice === old.limitPrice && order.remaining <= old.remaining);
          } else {
            seen[effects.trades.length > 0 ? 'traded' : 'moved']++;
            assert.ok(
              limitPrice < ONE && (limitPrice !== old.limitPrice || shares > old.remaining),
            );
            // Between two steps, the shares of a sale can merge away.
            const anew = cancelAndPlace(other, old, order, shares);
            if (!isRefusal(anew)) assert.deepEqual(anew.effects.trades, effects.trades);
            else assert.equal(anew.refused, 'insufficient_shares');
          }

          const after = venue.stored();
          assert.deepEqual(checkMarket(venue.market), []);
          assert.deepEqual(follower.stored(), after);
          const [followed, led] = [follower, venue].map(
            ({ market }) => market.expiries.soonest?.order,
          );
          assert.deepEqual(followed, led);
          assert.equal(
            findOrder(venue.market, old.accountId, old.id) === order,
            order.status === 'open',
          );
          assert.equal(venue.balance('market:m'), after.core.collateral);
          for (const id of TRADERS) {
            const own = after.orders.filter(({ accountId }) => accountId === id);
            assert.equal(
              venue.balance(`reserved:${id}`),
              sum(own.map((each) => each.reservedCash)),
            );
          }
        }
      },
    ),
    runs(20),
  );
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(10);
});
