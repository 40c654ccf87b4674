import { expect, test } from 'vitest';
import { ONE } from '../shared/money.ts';
import { buy, exchange, sell } from '../testing/naive-exchange.ts';
import { checkMarket, restoreMarket } from './index.ts';

function storedMarket() {
  const venue = exchange();
  venue.place('a', buy(10, null));
  venue.place('a', sell(4, 0.9));
  venue.place('b', buy(10, 0.3));
  return venue.stored();
}

const faults: [string, (stored: ReturnType<typeof storedMarket>) => unknown][] = [
  ['if outcome 2 won', ({ core }) => core.collateral--],
  ['if outcome 1 won', ({ holdings }) => holdings[0]!.shares++],
  ['the pool holds -1 shares of outcome 1', ({ core }) => (core.reserves[0] = -ONE)],
  ['reserves 0 shares for sales of 4', ({ holdings }) => (holdings[0]!.reserved = 0n)],
  ['has 1 shares, with 4 reserved', ({ holdings }) => (holdings[0]!.shares = ONE)],
  ['not its only one', ({ holdings }) => holdings.push({ ...holdings[0]!, serial: 9 })],
  ['reserves $1.00 and needs $3.00', ({ orders }) => (orders[1]!.reservedCash = ONE)],
  ['sells shares that the account does not hold', ({ holdings }) => holdings.pop()],
  ['its payouts add up to $2.00', ({ core }) => (core.payouts = [ONE, ONE])],
  [
    'it holds $1.00 and has $10.00 still to pay',
    ({ core }) => Object.assign(core, { payouts: [ONE, 0n], collateral: ONE }),
  ],
];

test.each(faults)('a damaged market is reported: %s', (words, damage) => {
  const stored = storedMarket();
  const check = () => checkMarket(restoreMarket(stored.core, stored.holdings, stored.orders));
  expect(check()).toEqual([]);

  damage(stored);

  expect(check()).toContainEqual(expect.stringContaining(words));
});
