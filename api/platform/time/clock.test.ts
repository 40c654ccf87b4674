import { expect, test } from 'vitest';
import { HOUR } from '../../shared/time.ts';
import { Clock } from './clock.ts';

test('a heartbeat that is being stored as a jump is accepted does not vouch for the skipped time', async () => {
  let wall = 0;
  const clock = new Clock({ wallClock: () => wall, monotonicClock: () => 0 });
  wall = 8 * HOUR;
  await clock.markUp(() => {
    clock.acceptJump(8 * HOUR);
    return Promise.resolve();
  });
  expect(clock.doubts().downSince).toBe(0);
});
