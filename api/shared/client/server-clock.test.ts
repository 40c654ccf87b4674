import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { HOUR } from '../time.ts';
import { noteServerDate, serverNow, setClockOffset } from './server-clock.ts';

const NOON = Date.parse('2027-01-05T12:00:00Z');

function answerAt(deviceTime: number, tookMs = 100): void {
  vi.setSystemTime(deviceTime);
  noteServerDate(new Date(NOON).toUTCString(), deviceTime - tookMs);
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => {
  vi.useRealTimers();
  setClockOffset(0);
});

test.each([3 * HOUR, -48 * HOUR])(
  'a clock that is %d ms fast is corrected, until it is set',
  (ms) => {
    answerAt(NOON + ms);
    expect(Math.abs(serverNow() - NOON)).toBeLessThan(1_000);
    answerAt(NOON + 400);
    expect(serverNow()).toBe(NOON + 400);
  },
);

test('a slow answer, or one with no date, changes nothing', () => {
  answerAt(NOON + 30_000, 31_000);
  noteServerDate(null, NOON);
  expect(serverNow()).toBe(NOON + 30_000);
});
