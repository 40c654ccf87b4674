import { expect, test } from 'vitest';
import { DAY, HOUR } from '../../../shared/time.ts';
import { afterSending, lastingExcess, observeExcess, type ExcessLevel } from './excess.ts';

test('only what has been in excess for the whole wait is sent', () => {
  let levels: ExcessLevel[] = [];
  const at = (hour: number, excess: bigint) => {
    levels = observeExcess(levels, excess, hour * HOUR, DAY);
    return lastingExcess(levels, hour * HOUR, DAY);
  };
  expect([at(0, 100n), at(5, 60n), at(10, 500n), at(23, 500n)]).toEqual([0n, 0n, 0n, 0n]);
  expect(at(24, 500n)).toBe(60n);
  levels = afterSending(levels, 60n);
  expect([at(33, 440n), at(34, 440n)]).toEqual([0n, 440n]);
  expect([at(35, -1n), at(36, 440n), at(59, 440n), at(60, 440n)]).toEqual([0n, 0n, 0n, 440n]);
});

test('an excess that rises all the time keeps a short list', () => {
  let levels: ExcessLevel[] = [];
  for (let minute = 1; minute < 5_000; minute += 1) {
    levels = observeExcess(levels, BigInt(minute), minute * 60_000, DAY);
  }
  expect(levels.length).toBeLessThanOrEqual(26);
});
