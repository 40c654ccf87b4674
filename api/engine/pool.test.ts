import { describe, expect, test } from 'vitest';
import { abs, ONE, sum } from '../shared/money.ts';
import { buy, exchange, micros, sell, sellAll, spend } from '../testing/naive-exchange.ts';
import { checkMarket, openMarket } from './index.ts';

const evenPrices = (outcomes: number) => Array<number>(outcomes).fill(1 / outcomes);

test.each([
  [1_000, [0.5, 0.5], 100, 0, 'yes', 193.515567, [0.533484, 0.466516]],
  [1_000, [0.62, 0.38], 10, 0, 'yes', 16.081547, [0.623659, 0.376341]],
  [1_000, [0.9, 0.1], 10, 0, 'yes', 11.097029, [0.902276, 0.097724]],
  [1_000, [0.5, 0.3, 0.2], 50, 1, 'yes', 153.056482, [0.46134, 0.354123, 0.184536]],
  [1_000, [0.5, 0.3, 0.2], 50, 0, 'no', 96.274354, [0.46134, 0.323196, 0.215464]],
  [100, [0.5, 0.5], 1_000_000, 0, 'yes', 1_000_100, [1, 0]],
] as const)(
  'with $%d at %j, $%d on outcome %d (%s) buys %d shares',
  (liquidity, opening, amount, outcome, position, shares, after) => {
    const venue = exchange(liquidity, [...opening]);
    expect(venue.prices()).toEqual(opening.map(micros));

    const { order } = venue.place('a', spend(amount, { outcome, position }));

    expect(order.filledAmount).toBe(micros(amount));
    expect(order.filledShares).toBeLessThanOrEqual(micros(shares));
    expect(order.filledShares).toBeGreaterThanOrEqual(micros(shares) - 3n);
    venue.prices().forEach((price, index) => {
      expect(abs(price - micros(after[index]!))).toBeLessThanOrEqual(1n);
    });
  },
);

describe('opening', () => {
  test('takes the liquidity from the provider, who keeps the shares that the pool does not need', () => {
    const venue = exchange(1_000, [0.9, 0.1]);

    expect(venue.gain('funder')).toBe(-micros(1_000));
    expect(venue.market.core.provisions[0]!.spareShares.map((shares) => shares / ONE)).toEqual([
      954n,
      0n,
    ]);
  });

  test('is refused without the cash', () => {
    const prices = [micros(0.5), micros(0.5)];
    const opening = { id: 'm', providerId: 'f', closesAt: 9, liquidity: micros(1_000), prices };

    expect(openMarket(opening, micros(999.5))).toEqual({
      refused: 'insufficient_cash',
      message: 'Funding this market needs $1,000.00, and you have $999.50 in cash.',
    });
  });
});

describe.each([10, 1_000_000_000])('with $%d of liquidity', (liquidity) => {
  test.each([2, 50])('%d prices driven to 0 and 1 come back', (outcomes) => {
    const venue = exchange(liquidity, evenPrices(outcomes));
    const opening = venue.prices();

    for (let round = 0; round < 40; round++) venue.place('a', spend(1_000_000_000));
    expect(venue.prices()[0]).toBe(ONE);
    expect(venue.market.core.reserves[1]).toBeGreaterThan(2n ** 53n);
    venue.place('a', sellAll());

    expect(sum(venue.prices().map((price, i) => abs(price - opening[i]!)))).toBeLessThanOrEqual(2n);
    expect(venue.gain('a')).toBeLessThanOrEqual(0n);
    expect(venue.gain('a')).toBeGreaterThan(-micros(0.001));
    expect(checkMarket(venue.market)).toEqual([]);
  });

  test('one cent buys two cents of shares at even odds', () => {
    const { order } = exchange(liquidity).place('a', spend(0.01));

    expect(order.filledAmount).toBe(micros(0.01));
    expect(Number(order.filledShares) / 20_000).toBeCloseTo(1, 2);
  });
});

test('a cent on an outcome priced at nothing buys back what drove it there', () => {
  const venue = exchange(10);
  venue.place('a', spend(1_000_000_000));

  const { order } = venue.place('b', spend(0.01, { outcome: 1 }));

  expect(order.filledShares).toBeGreaterThan(micros(999_999_000));
  expect(checkMarket(venue.market)).toEqual([]);
});

test('a share never costs more than a dollar or sells for less than nothing', () => {
  const venue = exchange(10);
  venue.place('loser', spend(1, { outcome: 1 }));
  venue.place('a', spend(1_000_000));

  expect(venue.place('b', spend(5)).order.filledShares).toBe(micros(5));
  expect(venue.place('b', buy(5, null)).order.filledAmount).toBe(micros(5));
  expect(venue.place('loser', sellAll({ outcome: 1 }))).toMatchObject({
    order: { status: 'filled', filledAmount: 0n },
    holding: { shares: 0n },
    effects: { postings: [] },
  });
});

test('a thousand sales of one millionth of a share bring no more than one sale of them all', () => {
  const [piecemeal, whole] = [exchange(10, [0.9, 0.1]), exchange(10, [0.9, 0.1])];
  piecemeal.place('a', spend(1));
  whole.place('a', spend(1));

  for (let sale = 0; sale < 1_000; sale++) piecemeal.place('a', sell('0.000001', null));
  whole.place('a', sell(0.001, null));

  expect(piecemeal.gain('a')).toBeLessThanOrEqual(whole.gain('a'));
});
