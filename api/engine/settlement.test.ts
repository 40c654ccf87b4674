import { expect, test } from 'vitest';
import { ONE, sum } from '../shared/money.ts';
import { buy, exchange, micros, sellAll, spend } from '../testing/naive-exchange.ts';
import { resolveMarket } from './index.ts';
import { noEffects } from './step.ts';

test('winners get a dollar a share, losers a line of nothing, and the provider the rest', () => {
  const venue = exchange(1_000, [0.5, 0.3, 0.2]);
  venue.place('yes', buy(100, null));
  venue.place('wrong', buy(50, null, { outcome: 1 }));
  venue.place('no', buy(20, null, { outcome: 2, position: 'no' }));
  const { collateral } = venue.market.core;
  resolveMarket(venue.market, [ONE, 0n, 0n]);

  const { effects, done } = venue.payOut();

  expect(done).toBe(true);
  expect(effects.activity.map(({ type, amount }) => [type, amount])).toEqual([
    ['payout', micros(100)],
    ['payout', 0n],
    ['payout', micros(20)],
    ['liquidity_return', collateral - micros(120)],
  ]);
  expect(venue.balance('market:m')).toBe(0n);
  expect(venue.payOut()).toEqual({ effects: noEffects(), done: true });
});

test('a void at stated prices pays holders those, and takes nothing from one who sold out', () => {
  const venue = exchange(100, [0.6, 0.4]);
  venue.place('early', spend(10));
  venue.place('holder', buy(100, null));
  const { holding } = venue.place('early', sellAll());
  const profit = venue.gain('early');
  resolveMarket(venue.market, venue.market.core.openingPrices);

  const { activity } = venue.payOut().effects;

  expect(profit).toBeGreaterThan(micros(2));
  expect(venue.gain('early')).toBe(profit);
  expect(holding).toMatchObject({ cost: 0n, spent: micros(10), returned: micros(10) + profit });
  expect(activity.filter(({ type }) => type === 'payout')).toMatchObject([
    { holding: { accountId: 'holder' }, amount: micros(60) },
  ]);
});

test('a payout rounds down', () => {
  const venue = exchange();
  venue.place('a', buy('1.000001', null));
  resolveMarket(venue.market, [micros(0.5), micros(0.5)]);

  expect(venue.payOut().effects.activity[0]?.amount).toBe(micros(0.5));
});

test('paying out releases orders first, and resumes in chunks after each restart', () => {
  const venue = exchange();
  const accounts = ['a', 'b', 'c'];
  for (const account of accounts) {
    venue.place(account, buy(10, null));
    venue.place(account, buy(10, 0.1));
  }
  resolveMarket(venue.market, [ONE, 0n]);

  const chunks = [1, 2, 3].map(() => {
    venue.restart();
    const { effects, done } = venue.payOut(2);
    return [effects.orders.length, effects.holdings.length, done];
  });

  expect(chunks).toEqual([
    [2, 0, false],
    [1, 1, false],
    [0, 2, true],
  ]);
  expect(sum([...accounts, 'funder'].map((account) => venue.gain(account)))).toBe(0n);
});

test('a market resolves once, to payouts that make a dollar, and then trades no more', () => {
  const venue = exchange();

  expect(resolveMarket(venue.market, [ONE, 1n])).toMatchObject({ refused: 'invalid' });
  expect(resolveMarket(venue.market, [ONE, 0n])).toBeUndefined();
  expect(resolveMarket(venue.market, [0n, ONE])).toMatchObject({ refused: 'already_resolved' });
  expect(venue.attempt('a', spend(1))).toMatchObject({ refused: 'market_closed' });
});
