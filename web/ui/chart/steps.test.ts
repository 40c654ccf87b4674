import { expect, test } from 'vitest';
import { inForceAt, sample, sampleTimes } from './steps.ts';

const HOUR = 3_600_000;

test('a quiet stretch takes as much of the axis as it took time', () => {
  const steps = [
    { time: 0, value: 50 },
    { time: 18 * HOUR, value: 60 },
    { time: 18 * HOUR + 1_000, value: 70 },
  ];
  const values = sample(steps, sampleTimes(0, 24 * HOUR, 0));

  expect(values.filter((value) => value === 50).length / values.length).toBeCloseTo(0.75, 1);
  expect(values.at(-1)).toBe(70);
});

test.each([0, 500, HOUR, 24 * HOUR, 5_000 * 24 * HOUR])(
  'a stretch of %i ms is covered by a bounded number of evenly spaced times',
  (length) => {
    const from = 1_700_000_123_456;
    const times = sampleTimes(from, from + length, 5.5 * HOUR);

    expect(times[0]).toBeLessThanOrEqual(from);
    expect(times.at(-1)).toBeGreaterThanOrEqual(from + length);
    expect(times.length).toBeLessThanOrEqual(402);
    expect(new Set(times.slice(1).map((time, at) => time - times[at]!)).size).toBe(1);
  },
);

test('a price holds until the next one', () => {
  const steps = [{ time: 10 }, { time: 20 }];
  expect([5, 19, 20].map((time) => inForceAt(steps, time)?.time)).toEqual([10, 10, 20]);
});
