import { expect, test } from 'vitest';
import { formatCountdown, formatDuration } from './durations.ts';

test('a window is named in the largest unit that says it exactly', () => {
  expect([1, 90, 3_600, 86_400, 259_200].map(formatDuration)).toEqual([
    '1 second',
    '90 seconds',
    '1 hour',
    '24 hours',
    '3 days',
  ]);
});

test('a countdown shows its three largest units, and stops at zero', () => {
  expect([-5, 1, 240_000, 86_347_000, 184_200_000].map(formatCountdown)).toEqual([
    '0s',
    '1s',
    '4m 00s',
    '23h 59m 07s',
    '2d 03h 10m',
  ]);
});
