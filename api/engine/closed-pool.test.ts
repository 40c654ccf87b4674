import fc from 'fast-check';
import { expect, test } from 'vitest';
import { accepted, isRefusal } from '../shared/errors.ts';
import { ONE } from '../shared/money.ts';
import { buy, exchange, micros, sell, sellAll, spend } from '../testing/naive-exchange.ts';
import { runs } from '../testing/naive-traders.ts';
import { bookDepth, cancelOrder, checkMarket, sharesOfferedSince } from './index.ts';

const NO = { position: 'no' } as const;

/** Its pool closes a millisecond from now. */
function closing(rate = 0) {
  const venue = exchange(1_000, [0.5, 0.5], rate);
  venue.market.core.poolClosesAt = venue.now + 1;
  return venue;
}

test('the pool trades until its time, and from that millisecond nothing reaches it', () => {
  const venue = closing();
  venue.place('a', spend(100));
  const { reserves } = venue.market.core;
  venue.now += 1;

  expect(venue.attempt('b', spend(100))).toMatchObject({ refused: 'not_fillable' });
  expect(venue.quote('a', sellAll())).toMatchObject({ message: expect.stringContaining('buying') });
  expect(venue.place('b', buy(10, 0.99)).order).toMatchObject({ status: 'open', filledShares: 0n });
  expect(venue.place('a', sellAll()).order.filledAmount).toBe(micros(9.9));
  expect(venue.market.core.reserves).toEqual(reserves);
});

test('the price is then the last trade or a better offer since, and no cancel moves it', () => {
  const venue = closing();
  venue.now += 1;
  const priceAfter = (...order: Parameters<typeof venue.place>) => {
    venue.place(...order);
    return venue.prices()[0];
  };

  expect(priceAfter('a', buy(10, 0.4))).toBe(micros(0.5));
  expect(priceAfter('a', buy(10, 0.2, NO))).toBe(micros(0.5));
  expect(priceAfter('b', buy(10, 0.7, { id: 'bid' }))).toBe(micros(0.7));
  cancelOrder(venue.market, 'b', 'bid', venue.now);
  expect(venue.prices()).toEqual([0.7, 0.3].map(micros));
  expect(priceAfter('c', spend(1))).toBe(micros(0.8));
  expect(priceAfter('c', sell(1, null))).toBe(micros(0.4));
});

test('only offers that have rested for long enough, at the price or under, are counted', () => {
  const venue = closing();
  const since = (venue.now += 1);
  venue.place('a', buy(10, 0.7, NO));
  venue.place('a', buy(20, 0.6, NO));
  venue.now += 1;
  venue.place('a', buy(40, 0.8, NO));

  const offered = (outcome: number) =>
    sharesOfferedSince(venue.market, { outcome, position: 'yes' }, micros(0.3), since, venue.now);
  expect([offered(0), offered(1)]).toEqual([micros(10), 0n]);
});

test('whatever is ordered, a quote is the fill, the price is within the book, and all is backed', () => {
  const order = fc.record({
    account: fc.constantFrom('a', 'b', 'c'),
    make: fc.constantFrom(buy, buy, sell),
    shares: fc.integer({ min: 1, max: 60 }),
    cents: fc.option(fc.integer({ min: 1, max: 99 })),
    outcome: fc.constantFrom(0, 1),
    position: fc.constantFrom('yes' as const, 'no' as const),
  });
  const story = fc.tuple(
    fc.constantFrom(0, 0.07),
    fc.array(order, { minLength: 20, maxLength: 60 }),
  );

  fc.assert(
    fc.property(story, ([rate, orders]) => {
      const venue = closing(rate);
      venue.place('a', spend(50));
      const { reserves } = venue.market.core;
      venue.now += 1;
      for (const { account, make, shares, cents, ...claim } of orders) {
        const terms = make(shares, cents && cents / 100, claim);
        const quote = venue.quote(account, terms);
        const placed = venue.attempt(account, terms);
        if (isRefusal(placed)) continue;

        const own = venue.prices()[claim.outcome]!;
        expect(accepted(quote)).toMatchObject({
          shares: placed.order.filledShares,
          amount: placed.order.filledAmount,
          priceAfter: claim.position === 'yes' ? own : ONE - own,
        });
        const { bids, asks } = bookDepth(venue.market, claim.outcome, 1);
        expect(own >= (bids[0]?.price ?? 0n) && own <= (asks[0]?.price ?? ONE)).toBe(true);
      }
      expect(venue.market.core.reserves).toEqual(reserves);
      expect(checkMarket(venue.market)).toEqual([]);
    }),
    runs(30),
  );
});
