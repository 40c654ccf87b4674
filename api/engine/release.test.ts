import { expect, test } from 'vitest';
import { buy, CLOSES_AT, exchange, sell } from '../testing/naive-exchange.ts';
import { nextRelease, resolveMarket } from './index.ts';
import { noEffects } from './step.ts';

test('a cancel returns the cash once, and only to the owner', () => {
  const venue = exchange();
  const { order } = venue.place('a', buy(10, 0.3));

  expect(venue.cancel('b', order.id)).toEqual(noEffects());
  expect(venue.cancel('a', order.id).orders).toMatchObject([{ cancelReason: 'requested' }]);
  expect(venue.cancel('a', order.id)).toEqual(noEffects());
  expect(venue.gain('a')).toBe(0n);
});

test('an expired order never fills, even before it is released', () => {
  const venue = exchange();
  const { order } = venue.place('a', buy(10, 0.5, { expiresAt: 10 }));
  venue.now = 10;

  venue.place('b', buy(10, null, { position: 'no' }));

  expect(order.filledShares).toBe(0n);
  expect(venue.release().orders).toMatchObject([{ id: order.id, cancelReason: 'expired' }]);
});

test('orders expire soonest first, in bounded chunks, whichever were cancelled between', () => {
  const venue = exchange();
  const times = Array.from({ length: 100 }, (_, n) => 10 + ((n * 37) % 100));
  const orders = times.map((expiresAt) => venue.place('a', buy(1, 0.3, { expiresAt })).order);
  for (const { id, expiresAt } of orders) if (expiresAt! % 3 === 0) venue.cancel('a', id);
  venue.now = 80;

  const released = [venue.release(20), venue.release(100)].map(({ orders }) => orders);

  const due = times.filter((time) => time % 3 !== 0 && time <= 80).sort((a, b) => a - b);
  expect(released[0]).toHaveLength(20);
  expect(released.flat().map(({ expiresAt }) => expiresAt)).toEqual(due);
  expect(nextRelease(venue.market)).toBe(82);
});

test('closing releases every order with its cash or shares', () => {
  const venue = exchange();
  expect(nextRelease(venue.market)).toBeNull();
  const { holding } = venue.place('a', buy(10, null));
  venue.place('a', sell(10, 0.9));
  venue.place('b', buy(10, 0.3));
  expect(venue.release()).toEqual(noEffects());
  venue.now = nextRelease(venue.market)!;

  const { orders } = venue.release();

  expect(venue.now).toBe(CLOSES_AT);
  expect(orders.map(({ cancelReason }) => cancelReason)).toEqual(Array(2).fill('market_closed'));
  expect([holding?.reserved, venue.gain('b')]).toEqual([0n, 0n]);
  expect(nextRelease(venue.market)).toBeNull();
});

test('the orders of a resolved market are due at once', () => {
  const venue = exchange();
  venue.place('a', buy(10, 0.3));
  resolveMarket(venue.market, venue.market.core.openingPrices);

  expect(nextRelease(venue.market)).toBe(0);
});
