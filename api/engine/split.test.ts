import { expect, test } from 'vitest';
import { accepted } from '../shared/errors.ts';
import { MAX_OUTCOMES, MAX_SPLIT_HOLDINGS } from '../shared/limits.ts';
import { buy, exchange, micros, sell, spend } from '../testing/naive-exchange.ts';
import { checkMarket, holdingsOf } from './index.ts';

const OTHER = 2;

test('Yes on Other gains the new outcome, and No becomes Yes on those named before', () => {
  const venue = exchange(1_000_000, [0.45, 0.15, 0.4]);
  venue.place('yes', buy(10, null, { outcome: OTHER }));
  venue.place('no', buy(10, null, { outcome: OTHER, position: 'no' }));
  const sale = venue.place('no', sell(5, 0.9, { outcome: OTHER, position: 'no' })).order;

  accepted(venue.split(OTHER, micros(0.1)));

  const held = (id: string) =>
    holdingsOf(venue.market, id).map((h) => [
      h.outcome,
      h.position,
      h.shares,
      Math.round(Number(h.cost) / 1e4),
    ]);
  expect(held('yes')).toEqual([
    [2, 'yes', micros(10), 300],
    [3, 'yes', micros(10), 100],
  ]);
  expect(held('no')).toEqual([
    [0, 'yes', micros(10), 450],
    [1, 'yes', micros(10), 150],
  ]);
  expect(venue.prices()).toEqual([0.45, 0.15, 0.3, 0.1].map(micros));
  expect(sale.cancelReason).toBe('market_changed');
  expect(venue.place('late', buy(10, 0.05, { outcome: 3 })).order.status).toBe('open');
  expect(checkMarket(venue.market)).toEqual([]);
});

test('both outcomes keep a tenth of a cent', () => {
  const venue = exchange(100, [0.5, 0.3, 0.2]);
  for (const price of [0.0009, 0.1991, 0.5]) {
    expect(venue.split(OTHER, micros(price))).toMatchObject({ field: 'probability' });
  }
  accepted(venue.split(OTHER, micros(0.199)));
});

test('an outcome whose price shows as zero does not stand in the way', () => {
  const venue = exchange(100, [0.5, 0.3, 0.2]);
  venue.place('a', spend(2_000, { position: 'no' }));
  expect(venue.prices()[0]).toBe(0n);
  accepted(venue.split(OTHER, micros(0.1)));
  expect(venue.prices()[3]).toBe(micros(0.1));
});

test('the counts of outcomes and of changed holdings have limits', () => {
  const venue = exchange(10_000, [0.04, ...Array.from({ length: MAX_OUTCOMES - 2 }, () => 0.02)]);
  const holders = Math.ceil(MAX_SPLIT_HOLDINGS / (MAX_OUTCOMES - 1));
  for (let n = 0; n < holders; n++) venue.place(`h${n}`, buy(1, null, { position: 'no' }));
  expect(venue.split(0, micros(0.01))).toMatchObject({ refused: 'limit_reached' });

  venue.place('h0', sell(1, null, { position: 'no' }));
  accepted(venue.split(0, micros(0.01)));
  expect(venue.split(0, micros(0.01))).toMatchObject({
    message: 'A market has at most 50 outcomes.',
  });
});
