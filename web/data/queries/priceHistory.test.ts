import { expect, test } from 'vitest';
import type { PricePointView } from '#shared/views';
import { withLatestPoint } from './priceHistory.ts';

const HOUR = 3_600_000;
const pointAt = (time: number): PricePointView => ({
  time: new Date(time).toISOString(),
  prices: { yes: '0.5' },
});

test("hours of ticks keep an hour's chart in order, bounded and an hour long", () => {
  let points = [pointAt(0), pointAt(HOUR)];
  for (let tick = 1; tick <= 2_000; tick++) {
    points = withLatestPoint(points, '1H', { yes: `0.${tick}1` }, HOUR + tick * 3_000);
  }
  const seconds = points.map(({ time }) => Math.floor(Date.parse(time) / 1_000));
  expect(seconds).toEqual([...new Set(seconds)].sort((a, b) => a - b));
  expect(points.length).toBeLessThanOrEqual(502);
  expect(seconds.at(-1)! - seconds[0]!).toBeLessThan(3_620);
  expect(points.at(-1)?.prices).toEqual({ yes: '0.20001' });
});

test("a clock behind the server's does not put a point out of order", () => {
  const points = withLatestPoint([pointAt(0), pointAt(HOUR)], 'ALL', { yes: '0.6' }, HOUR - 5_000);
  expect(points.map(({ time }) => Date.parse(time))).toEqual([0, HOUR, HOUR + 1_000]);
});
