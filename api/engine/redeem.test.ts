import assert from 'node:assert/strict';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { min, sum } from '../shared/money.ts';
import { buy, exchange, micros, NaiveExchange, sell } from '../testing/naive-exchange.ts';
import { play, runs, scenarios, TRADERS } from '../testing/naive-traders.ts';
import { checkMarket, costApartFromFees, holdingsOf, resolveMarket } from './index.ts';

const THIRDS = [0.4, 0.3, 0.3];
const no = (outcome: number) => ({ outcome, position: 'no' }) as const;
const held = (venue: NaiveExchange, id: string) =>
  holdingsOf(venue.market, id).map((each) => [each.outcome, each.position, each.shares]);

test('No on all 12 outcomes frees $11,000', () => {
  const prices = [0.12, ...Array.from({ length: 11 }, () => 0.08)];
  const venue = exchange(10_000, prices);
  prices.forEach((_, outcome) => venue.place('a', buy(1_000, null, no(outcome))));
  expect(venue.redeem('a').offset.amount).toBe(micros(11_000));
  expect(held(venue, 'a')).toEqual([]);
  expect(venue.redeem('a').effects.postings).toEqual([]);
});

test('Yes on every outcome frees the complete sets', () => {
  const venue = exchange(1_000, THIRDS);
  [10, 15, 10].forEach((shares, outcome) => venue.place('a', buy(shares, null, { outcome })));
  expect(venue.redeem('a').offset.amount).toBe(micros(10));
  expect(held(venue, 'a')).toEqual([[1, 'yes', micros(5)]]);
});

test('No on several becomes cash and Yes on the rest, which bears the cost that is left', () => {
  const venue = exchange(1_000, THIRDS);
  venue.place('a', buy(15, null, no(0)));
  venue.place('a', buy(10, null, no(1)));
  const { offset, effects } = venue.redeem('a');
  expect(offset.amount).toBe(micros(10));
  expect(held(venue, 'a')).toEqual([
    [0, 'no', micros(5)],
    [2, 'yes', micros(10)],
  ]);
  expect(sum(holdingsOf(venue.market, 'a').map(({ cost }) => cost))).toBe(-venue.gain('a'));
  expect(sum(effects.activity.map((line) => line.amount - ('cost' in line ? line.cost : 0n)))).toBe(
    0n,
  );
});

test('shares that are on sale stay on sale', () => {
  const venue = exchange(1_000, THIRDS);
  for (const outcome of [0, 1]) venue.place('a', buy(10, null, no(outcome)));
  const sale = venue.place('a', sell(4, 0.99, no(0))).order;
  expect(venue.redeem('a').offset.amount).toBe(micros(6));
  expect(sale.remaining).toBe(micros(4));
});

test("a creator's three accounts gain nothing in a void by redeeming at prices that they pushed", () => {
  const venue = exchange(1_000, THIRDS, 0.07);
  venue.place('honest', buy(100, null, { outcome: 2 }));
  for (const outcome of [0, 1]) venue.place('a', buy(400, null, no(outcome)));
  venue.place('b', buy(900, null, { outcome: 2 }));
  venue.redeem('a');
  const refund = sum(holdingsOf(venue.market, 'honest').map(costApartFromFees));
  const before = venue.gain('honest');

  resolveMarket(venue.market, [0n, 0n, 0n]);
  expect(venue.payOut().done).toBe(true);
  expect(venue.gain('honest') - before).toBe(refund);
  expect(venue.gain('a')).toBeLessThan(0n);
  expect(sum(['funder', 'a', 'b'].map((id) => venue.gain(id)))).toBeLessThan(0n);
});

test('a redemption frees all that is sure, changes no payout, and keeps cost and profit whole', () => {
  let [redeemed, converted] = [0, 0];
  const outcomes = fc.constantFrom(2, 3, 3, 3, 4, 8);
  fc.assert(
    fc.property(scenarios(outcomes), fc.constantFrom(0, 0.07), ({ opening, moves }, rate) => {
      const venue = new NaiveExchange(opening.liquidity, opening.prices, micros(rate));
      const own = (id: string) => holdingsOf(venue.market, id);
      const figures = (id: string) => ({
        gains: [...TRADERS, 'funder'].map((each) => venue.gainsByResult(each)),
        cash: venue.gain(id),
        cost: sum(own(id).map(({ cost }) => cost)),
        claim: sum(own(id).map(costApartFromFees)),
        netPaid: venue.netPaid().get(id) ?? 0n,
        prices: venue.prices(),
      });
      for (const [index, move] of moves.entries()) {
        play(venue, move);
        if (index % 3 !== 0 || move.kind !== 'order') continue;
        const id = move.accountId;
        const before = figures(id);
        const { offset, effects } = venue.redeem(id);
        const after = figures(id);
        if (offset.amount > 0n) redeemed++;
        if (offset.received.length > 0) converted++;

        assert.deepEqual([after.gains, after.prices], [before.gains, before.prices]);
        assert.deepEqual(checkMarket(venue.market), []);
        const freePayouts = opening.prices.map((_, winner) =>
          sum(
            own(id).map((h) =>
              (h.outcome === winner) === (h.position === 'yes') ? h.shares - h.reserved : 0n,
            ),
          ),
        );
        assert.equal(freePayouts.reduce(min), 0n);

        const lines = effects.activity.filter((line) => 'holding' in line);
        assert.equal(after.cash - before.cash, offset.amount);
        assert.equal(sum(lines.map(({ amount }) => amount)), offset.amount);
        assert.equal(sum(lines.map(({ cost }) => cost)), before.cost - after.cost);
        assert.ok(lines.every(({ cost, holding }) => cost >= 0n && holding.cost >= 0n));
        assert.equal(before.netPaid - after.netPaid, offset.amount);
        // With the cash, a claim in a void is no more than it was, or than the cash alone.
        const kept = before.claim - after.claim;
        assert.ok(kept >= 0n);
        const carried = sum(lines.map((line) => (line.type === 'conversion' ? line.carried! : 0n)));
        if (carried > 0n) assert.ok(kept >= offset.amount);
      }
    }),
    runs(60),
  );
  expect(Math.min(redeemed, converted)).toBeGreaterThan(10);
});
