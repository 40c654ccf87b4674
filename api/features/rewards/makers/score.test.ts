import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MAX_MAKERS_PER_ORDER } from '../../../shared/limits.ts';
import { abs, fromDecimal, ONE, sum, TICK } from '../../../shared/money.ts';
import { DAY } from '../../../shared/time.ts';
import { SAMPLES_PER_DAY, samplesOfDay } from './schedule.ts';
import { awardsFor } from './score.ts';

const usd = (dollars: number) => fromDecimal(String(dollars));
const order = (accountId: string, side: 'bid' | 'ask', price: number, dollars: number) => ({
  ...{ accountId, side, outcome: 0 },
  ...{ price: usd(price), dollars: usd(dollars) },
});
const quotes = (who: string, bid: number, ask: number, dollars: number) => [
  order(who, 'bid', bid, dollars),
  order(who, 'ask', ask, dollars),
];

/** What each would earn in a day, in dollars. */
function daily(orders: ReturnType<typeof order>[], price = 0.5, reward = 14.4) {
  const nearestFirst = orders
    .map((each) => ({ ...each, distance: abs(each.price - usd(price)) }))
    .sort((a, b) => Number(a.distance - b.distance));
  const awards = awardsFor(nearestFirst, [usd(price), ONE - usd(price)], usd(reward));
  return Object.fromEntries(
    awards.map(({ accountId, amount }) => [accountId, (Number(amount) * SAMPLES_PER_DAY) / 1e6]),
  );
}

test('makers share the reward by their lesser side, and nearer dollars count for more', () => {
  const lopsided = [order('far', 'bid', 0.47, 5_000), order('far', 'ask', 0.53, 90_000)];
  expect(daily([...quotes('near', 0.49, 0.51, 5_000), ...lopsided])).toEqual({
    near: 10.8,
    far: 3.6,
  });
});

test('a maker earns at most 1% a day, and the rest goes to nobody', () => {
  const earned = daily([...quotes('ann', 0.49, 0.51, 144), ...quotes('bob', 0.49, 0.51, 288)]);
  expect(earned).toEqual({ ann: 1.44, bob: 2.88 });
});

test.each([
  ['one side', [order('ann', 'bid', 0.499, 1_000)], 0.5],
  ['a side each', [order('ann', 'bid', 0.49, 1_000), order('bob', 'ask', 0.51, 1_000)], 0.5],
  ['over 3¢ away', quotes('ann', 0.469, 0.531, 1_000), 0.5],
  ['under 10¢', quotes('ann', 0.09, 0.11, 1_000), 0.099],
  ['over 90¢', quotes('ann', 0.89, 0.91, 1_000), 0.901],
])('nothing is earned by %s', (_, orders, price) => {
  expect(daily(orders, price)).toEqual({});
});

test('a creator who moves the price for free cannot shut a rival out', () => {
  const rival = quotes('rival', 0.48, 0.52, 5_000);
  const { rival: pushed } = daily([...rival, ...quotes('creator', 0.499, 0.539, 5_000)], 0.519);
  expect(pushed).toBe(7.2);
});

test('orders behind a wall earn nothing, and a wall before a rival gains nothing', () => {
  const wall = Array.from({ length: MAX_MAKERS_PER_ORDER }, (_, index) =>
    order(`wall${index % 4}`, 'bid', 0.495, 0.01),
  );
  expect(daily([...wall, ...quotes('ann', 0.49, 0.51, 5_000)])).toEqual({});

  const both = [...quotes('ann', 0.499, 0.501, 5_000), ...quotes('rival', 0.49, 0.51, 5_000)];
  expect(daily([...wall, ...both])).toEqual({ ann: daily(both).ann });
});

test('no book is paid beyond the reward, or beyond 1% of its lesser side', () => {
  const anyOrder = fc.record({
    accountId: fc.constantFrom('a', 'b', 'c'),
    side: fc.constantFrom('bid', 'ask'),
    ticks: fc.bigInt(0n, 60n),
    dollars: fc.bigInt(10_000n, 10_000n * ONE),
  });
  const property = fc.property(fc.array(anyOrder), fc.bigInt(0n, 500n * ONE), (drawn, reward) => {
    const orders = drawn
      .map(({ ticks, ...rest }) => ({
        ...{ ...rest, outcome: 0, distance: ticks * TICK },
        price: ONE / 2n + (rest.side === 'bid' ? -ticks : ticks) * TICK,
      }))
      .sort((a, b) => Number(a.distance - b.distance));
    const awards = awardsFor(orders, [ONE / 2n, ONE / 2n], reward);
    const inADay = sum(awards.map(({ amount }) => amount)) * BigInt(SAMPLES_PER_DAY);
    expect(inADay).toBeLessThanOrEqual(reward);
    for (const side of ['bid', 'ask']) {
      const rested = sum(orders.map((each) => (each.side === side ? each.dollars : 0n)));
      expect(inADay * 100n).toBeLessThanOrEqual(rested);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("a day's samples follow from the secret, and the wait for the next never grows certain", () => {
  const [secret, day] = [new Uint8Array(64).fill(1), 20_000 * DAY];
  const samples = samplesOfDay(secret, day + 5);
  const times = (all: typeof samples) => all.map(({ at }) => at % DAY);
  expect(samplesOfDay(secret, day + DAY - 1)).toEqual(samples);
  expect(times(samplesOfDay(new Uint8Array(64), day))).not.toEqual(times(samples));
  const next = samplesOfDay(secret, day + DAY);
  expect(times(next)).not.toEqual(times(samples));
  expect(next[0]!.number).toBe(samples.at(-1)!.number + 1);

  // A gap that has lasted half a minute is no likelier to end in the next.
  const gaps = samples.slice(1).map(({ at }, index) => at - samples[index]!.at);
  const outlasting = (seconds: number) => gaps.filter((gap) => gap > seconds * 1_000).length;
  expect(outlasting(30) / gaps.length).toBeCloseTo(Math.exp(-0.5), 1);
  expect(outlasting(60) / outlasting(30)).toBeCloseTo(Math.exp(-0.5), 1);
});
