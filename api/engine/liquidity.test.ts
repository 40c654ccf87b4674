import { describe, expect, test } from 'vitest';
import { accepted, isRefusal } from '../shared/errors.ts';
import { MAX_PROVIDERS } from '../shared/limits.ts';
import { leastProvision } from '../shared/markets/liquidity.ts';
import { max, ONE, sum } from '../shared/money.ts';
import {
  buy,
  exchange,
  micros,
  sellAll,
  spend,
  type NaiveExchange,
} from '../testing/naive-exchange.ts';
import { checkMarket, holdingsOf, resolveMarket, setNotice, withFeesCredited } from './index.ts';

/** The most that some accounts would have gained together, in any result. */
function bestGain(venue: NaiveExchange, accounts: string[]): bigint {
  const gains = accounts.map((id) => venue.gainsByResult(id));
  return venue
    .prices()
    .map((_, winner) => sum(gains.map((own) => own[winner]!)))
    .reduce(max);
}

const feesOf = (venue: NaiveExchange) =>
  withFeesCredited(venue.market.core).map(({ feesOwed }) => feesOwed);

test('a provision that leaves at once has its money back, and no dust of shares', () => {
  const venue = exchange(1_000, [0.7, 0.2, 0.1]);
  venue.place('a', spend(37));
  accepted(venue.provide('b', micros(550)));
  accepted(venue.withdraw('b'));
  expect(venue.gain('b')).toBeGreaterThan(-3n);
  expect(holdingsOf(venue.market, 'b')).toEqual([]);
  expect(venue.market.core.provisions).toHaveLength(1);
});

test('a provision leaves as cash for its sets and a position at its price for the rest', () => {
  const venue = exchange(1_000);
  accepted(venue.provide('b', micros(1_000)));
  const bought = venue.place('a', spend(200)).order.filledShares;
  accepted(venue.withdraw('b'));

  const [holding] = holdingsOf(venue.market, 'b');
  expect(holding).toMatchObject({ outcome: 1, position: 'yes' });
  expect(Number(holding!.shares)).toBeCloseTo(Number(bought) / 2, -1);
  expect(holding!.cost).toBe((holding!.shares * venue.prices()[1]!) / ONE);
  expect(Number(venue.gain('b'))).toBeCloseTo(Number(micros(100) - bought / 2n), -1);
});

test('providers share fees by their depth, and only those paid while they are in', () => {
  const venue = exchange(1_000, [0.5, 0.5], 0.1);
  const first = venue.place('a', spend(100)).order.fee!;
  accepted(venue.provide('b', micros(3) * (venue.market.core.reserves[1]! / ONE)));
  expect(feesOf(venue)).toEqual([first / 2n, 0n]);

  const second = venue.place('a', spend(100)).order.fee!;
  expect(Number(feesOf(venue)[1]) / Number(second)).toBeCloseTo(3 / 8, 3);
  resolveMarket(venue.market, [ONE, 0n]);
  const expected = ['funder', 'b'].map((id) => venue.gainsByResult(id)[0]);
  venue.payOut();
  expect([venue.gain('funder'), venue.gain('b')]).toEqual(expected);
  expect(venue.balance('market:m')).toBe(0n);
});

test('adding to a provision ends its notice', () => {
  const venue = exchange();
  accepted(venue.provide('b', micros(10)));
  setNotice(venue.market.core, 'b', { fraction: ONE, givenAt: 0, endsAt: 5 });
  accepted(venue.provide('b', micros(100_000)));
  expect(venue.market.core.provisions[1]!.notice).toBeNull();
});

test('what is refused changes nothing', () => {
  const venue = exchange(1_000, [0.9, 0.1]);
  accepted(venue.provide('b', micros(15)));
  const before = venue.stored();
  const refusals = [
    venue.provide('c', micros(9.99)),
    venue.provide('c', micros(50), [micros(0.9)]),
    venue.provide('c', micros(50), [0.897, 0.103].map(micros)),
    venue.provide('c', micros(999_999_001)),
    venue.withdraw('c'),
    venue.withdraw('funder'),
    venue.withdraw('b', micros(0.5)),
  ];
  expect(refusals.map((each) => isRefusal(each) && (each.field ?? each.refused))).toEqual([
    'amount',
    'prices',
    'price_moved',
    'limit_reached',
    'not_found',
    'forbidden',
    'fraction',
  ]);
  expect(venue.stored()).toEqual(before);

  venue.place('a', spend(10_000));
  expect(venue.provide('c', micros(50))).toMatchObject({ refused: 'limit_reached' });
});

describe('a creator with three accounts', () => {
  const RING = ['funder', 'x', 'y'];

  test('takes next to nothing by moving the price around the arrival of a provider', () => {
    const venue = exchange(10);
    const shown = venue.prices();
    venue.place('x', buy(100, 0.9, { timeInForce: 'ioc' }));
    expect(venue.provide('victim', micros(10_000), shown)).toMatchObject({
      refused: 'price_moved',
    });
    venue.place('x', sellAll());

    venue.place('x', buy(100, 0.509, { timeInForce: 'ioc' }));
    accepted(venue.provide('victim', micros(10_000), shown));
    venue.place('y', buy(1_000_000, 0.5, { position: 'no', timeInForce: 'ioc' }));
    expect(sum(venue.gainsByResult('victim')) / 2n).toBeGreaterThan(-micros(2.5));
  });

  test.each(['arrival', 'exit'])('takes nothing by moving the price around its own %s', (when) => {
    const venue = exchange(100, [0.5, 0.3, 0.2]);
    accepted(venue.provide('victim', micros(5_000)));
    if (when === 'exit') accepted(venue.provide('y', micros(50_000)));
    const before = venue.gainsByResult('victim');

    venue.place('x', buy(1_000_000, 0.97, { timeInForce: 'ioc' }));
    accepted(when === 'exit' ? venue.withdraw('y') : venue.provide('y', micros(50_000)));
    venue.place('x', buy(10_000_000, 0.5, { position: 'no', timeInForce: 'ioc' }));

    venue
      .gainsByResult('victim')
      .forEach((gain, n) => expect(gain - before[n]!).toBeGreaterThan(-3n));
    expect(bestGain(venue, RING)).toBeLessThan(3n);
  });

  test('loses half of every fee that it farms, as maker or as provider', () => {
    const venue = exchange(1_000, [0.5, 0.5], 0.07);
    accepted(venue.provide('y', micros(9_000)));
    let paid = 0n;
    for (let round = 0; round < 20; round++) {
      venue.place('y', buy(100, 0.499, { position: 'no' }));
      paid += venue.place('x', spend(300)).order.fee! + venue.place('x', sellAll()).order.fee!;
    }
    expect(paid).toBeGreaterThan(micros(300));
    expect(bestGain(venue, RING)).toBeLessThanOrEqual(-paid / 2n);
  });

  test('gains nothing from the rounding of many small provisions', () => {
    const venue = exchange(10, [0.333, 0.333, 0.334], 0.1);
    accepted(venue.provide('victim', micros(777.777777)));
    venue.place('a', spend(13.131313));
    const before = venue.gainsByResult('victim');
    for (let round = 0n; round < 200n; round++) {
      accepted(venue.provide('x', micros(20) + round * 7n));
      accepted(venue.withdraw('x', micros(0.333333)));
      accepted(venue.withdraw('x'));
    }
    venue
      .gainsByResult('victim')
      .forEach((gain, n) => expect(gain).toBeGreaterThanOrEqual(before[n]!));
    expect(bestGain(venue, ['x'])).toBeLessThanOrEqual(0n);
  });

  test('cannot take every place in a pool with dust, nor shrink to dust once in', () => {
    const venue = exchange(10);
    for (let others = 1; others < MAX_PROVIDERS; others++) {
      expect(venue.provide(`p${others}`, leastProvision(others) - 1n)).toHaveProperty('refused');
      accepted(venue.provide(`p${others}`, leastProvision(others)));
    }
    expect(venue.market.core.collateral).toBeGreaterThan(micros(100_000));
    expect(venue.provide('late', micros(1_000_000))).toMatchObject({ refused: 'limit_reached' });
    expect(venue.withdraw('p99', micros(0.9))).toMatchObject({ field: 'fraction' });
    expect(checkMarket(venue.market)).toEqual([]);
  });
});

test('an order touches no provision, however many there are', () => {
  const venue = exchange(1_000, [0.5, 0.5], 0.07);
  for (let n = 1; n < 20; n++) accepted(venue.provide(`p${n}`, micros(20)));
  venue.market.core.provisions = new Proxy([], { get: () => expect.unreachable() });
  expect(venue.place('a', spend(100)).effects.postings).toHaveLength(2);
});
