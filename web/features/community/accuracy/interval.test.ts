import { expect, test } from 'vitest';
import { likelyRange } from './interval.ts';

test.each([
  [0, 1, 0, 0.793],
  [7, 10, 0.397, 0.892],
  [100, 100, 0.963, 1],
])('%i of %i leaves a true rate of %d to %d likely', (cameTrue, count, low, high) => {
  expect(likelyRange(cameTrue, count)).toEqual({
    low: expect.closeTo(low, 3),
    high: expect.closeTo(high, 3),
  });
});
