import { expect, test } from 'vitest';
import { MAX_OPEN_ORDERS_PER_MARKET } from '../shared/limits.ts';
import {
  buy,
  CLOSES_AT,
  exchange,
  micros,
  sell,
  sellAll,
  spend,
} from '../testing/naive-exchange.ts';

test.each([
  ['a buy under a cent', spend(0.009), 'The minimum buy is $0.01, and this one comes to $0.009.'],
  ['a bid worth under a cent', buy(1, 0.005), 'this one comes to $0.005'],
  ['too few shares to cost a cent', buy(0.01, null), 'The minimum buy is $0.01'],
  ['a sale of nothing', sell(0, null), 'more than zero'],
  ['a buy of everything', sellAll({ side: 'buy' }), 'an amount or a number of shares'],
  ['a price between ticks', buy(10, 0.4005), 'in steps of 0.1¢'],
  ['a price of a dollar', buy(10, 1), 'from 0.1¢ to 99.9¢'],
  ['an unknown outcome', spend(1, { outcome: 2 }), 'no such outcome'],
  ['an expiry that has come', buy(10, 0.4, { expiresAt: 1 }), 'must be in the future'],
])('%s is invalid', (_, terms, message) => {
  expect(exchange().attempt('a', terms)).toEqual({
    refused: 'invalid',
    message: expect.stringContaining(message),
  });
});

test('an order needs the cash for what it would reserve, and no more', () => {
  const venue = exchange();
  venue.balances.set('cash:a', micros(3));

  expect(venue.attempt('a', buy(11, 0.3))).toEqual({
    refused: 'insufficient_cash',
    message: 'This order needs $3.30, and you have $3.00 in cash.',
  });
  expect(venue.place('a', buy(10, 0.3)).order.reservedCash).toBe(micros(3));
});

test('a lack of cash is named before a price that moved', () => {
  const venue = exchange();
  venue.balances.set('cash:a', micros(5));

  const result = venue.attempt('a', spend(1_000, { worstAveragePrice: micros(0.55) }));

  expect(result).toMatchObject({ refused: 'insufficient_cash' });
});

test('shares on offer cannot be sold again', () => {
  const venue = exchange();
  venue.place('a', buy(10, null));
  venue.place('a', sell(6, 0.9));

  expect(venue.attempt('a', sell(5, null))).toEqual({
    refused: 'insufficient_shares',
    message: 'This sale needs 5 shares, and you have 4. Another 6 are held by your open orders.',
  });
  expect(venue.attempt('b', sellAll())).toMatchObject({ refused: 'insufficient_shares' });
});

test('a sale cannot raise more than the pool could ever pay', () => {
  expect(exchange().quote('', { side: 'sell', size: { amount: micros(2_000) } })).toEqual({
    refused: 'insufficient_shares',
    message: expect.stringContaining('buyers would pay $999.99'),
  });
});

test('nothing trades from the moment of closing', () => {
  const venue = exchange();
  venue.now = CLOSES_AT;

  expect(venue.attempt('a', spend(1))).toMatchObject({ refused: 'market_closed' });
  expect(venue.quote('a', spend(1))).toMatchObject({ refused: 'market_closed' });
});

test('the id of an open order cannot be used again', () => {
  const venue = exchange();
  venue.place('a', buy(10, 0.4, { id: 'same' }));

  expect(venue.attempt('a', buy(5, 0.3, { id: 'same' }))).toMatchObject({ refused: 'id_reused' });
});

test('an account at its limit of open orders can trade, but rest no more', () => {
  const venue = exchange();
  for (let n = 0; n < MAX_OPEN_ORDERS_PER_MARKET; n++) venue.place('a', buy(1, 0.1));

  expect(venue.attempt('a', buy(1, 0.1))).toMatchObject({ refused: 'limit_reached' });
  expect(venue.place('a', buy(1, 0.6)).order.status).toBe('filled');
  expect(venue.place('b', buy(1, 0.1)).order.status).toBe('open');
});

test('a market takes no more resting shares than can be stored', () => {
  const venue = exchange();
  const bid = spend(1_000_000_000, { limitPrice: micros(0.001) });
  for (const account of ['a', 'b', 'c', 'd']) venue.place(account, bid);

  expect(venue.attempt('e', bid)).toMatchObject({ refused: 'limit_reached' });
});

test('lifetime totals stay within 64 bits', () => {
  const venue = exchange();
  const { holding } = venue.place('a', spend(1));
  venue.market.core.volume = 2n ** 63n - 2n;
  holding!.bought = micros(4_000_000_000_000);

  expect(venue.attempt('a', spend(1))).toMatchObject({ refused: 'limit_reached' });
  expect(venue.place('a', sellAll()).order.status).toBe('filled');
  expect(venue.market.core.volume).toBe(2n ** 63n - 1n);
});
