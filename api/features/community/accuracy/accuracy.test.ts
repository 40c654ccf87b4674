import { describe, expect, test } from 'vitest';
import { HOUR } from '../../../shared/time.ts';
import { usd, useHunch } from '../../../testing/hunch.ts';
import { score } from './score.ts';

const forecast = (prices: number[], winner: number) => ({ prices: prices.map(usd), winner });

describe('the score', () => {
  test('of two-outcome markets is the usual Brier score, and each counts once', () => {
    const forecasts = [
      forecast([0.7, 0.3], 0),
      forecast([0.65, 0.35], 1),
      forecast([0.04, 0.96], 1),
    ];
    expect(score(forecasts)).toEqual({
      marketCount: 3,
      brierScore: expect.closeTo((0.3 ** 2 + 0.65 ** 2 + 0.04 ** 2) / 3, 6),
      evenOddsScore: 0.25,
      buckets: [
        { percent: 0, count: 1, cameTrue: 0, averagePrice: '0.04' },
        { percent: 70, count: 2, cameTrue: 1, averagePrice: '0.675' },
      ],
    });
  });

  test('of a market with more outcomes takes in each, and stays between 0 and 1', () => {
    expect(score([forecast([0.5, 0.3, 0.2], 1)])).toMatchObject({
      brierScore: 0.39,
      evenOddsScore: 0.333333,
      buckets: [20, 30, 50].map((percent) => ({ percent, cameTrue: percent === 30 ? 1 : 0 })),
    });
    expect(score([forecast([1, 0, 0], 0)]).brierScore).toBe(0);
    expect(score([forecast([1, 0, 0], 2)]).brierScore).toBe(1);
  });
});

describe('the accuracy of resolved markets', () => {
  const hunch = useHunch();
  const accuracy = (category?: string) => hunch.visitor.call('GET /api/accuracy', { category });

  test('leaves out voids, ties, open markets and those that nobody traded', async () => {
    const ann = await hunch.signUp({ cash: usd(10) });
    for (const ruling of [{ void: true }, { payouts: [0.5, 0.5] }, null]) {
      const market = await hunch.openMarket();
      await ann.buy(market, { amount: 1 });
      if (ruling) await hunch.resolve(market, ruling);
    }
    await hunch.resolve(await hunch.openMarket(), { outcome: 'yes' });

    const nothing = { marketCount: 0, brierScore: null, evenOddsScore: null, buckets: [] };
    expect(await accuracy()).toEqual(nothing);
  });

  test('takes the average over the last day of trading, which a late rush hardly moves', async () => {
    const ann = await hunch.signUp({ cash: usd(10_000) });
    const market = await hunch.openMarket({ category: 'crypto', endDate: hunch.timeIn(72 * HOUR) });
    await ann.buy(market, { amount: 5_000, limitPrice: 0.7, timeInForce: 'ioc' });
    hunch.advanceClock(71.5 * HOUR);
    await ann.buy(market, { amount: 9_000, limitPrice: 0.99, timeInForce: 'ioc' });
    hunch.advanceClock(100 * HOUR);
    await hunch.resolve(market, { outcome: 'yes' });

    const { marketCount, brierScore, buckets } = await accuracy();
    const average = (0.7 * 23.5 + 0.99 * 0.5) / 24;
    expect([marketCount, buckets]).toMatchObject([1, [{ percent: 70, count: 1, cameTrue: 1 }]]);
    expect(Number(buckets[0]!.averagePrice)).toBeCloseTo(average, 2);
    expect(brierScore).toBeCloseTo((1 - average) ** 2, 2);
    expect((await accuracy('crypto')).marketCount).toBe(1);
    expect((await accuracy('sports')).marketCount).toBe(0);
  });
});
