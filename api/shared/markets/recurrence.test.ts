import { expect, test } from 'vitest';
import { toIso } from '../time.ts';
import { endOf, fillDates, type Schedule } from './recurrence.ts';

const ends = (frequency: Schedule['frequency'], firstEnd: string, timeZone: string) =>
  [0, 1, 2].map((occurrence) =>
    toIso(endOf({ frequency, firstEnd, timeZone }, occurrence)).slice(5, 16),
  );

test('the 31st is the last day of a shorter month, and then the 31st again', () => {
  expect(ends('monthly', '2032-01-31T12:00', 'UTC')).toEqual([
    '01-31T12:00',
    '02-29T12:00',
    '03-31T12:00',
  ]);
});

test("it keeps to the zone's clocks as summer time begins and ends", () => {
  const zone = 'America/New_York';
  expect(ends('weekly', '2030-03-01T17:00', zone)).toEqual([
    '03-01T22:00',
    '03-08T22:00',
    '03-15T21:00',
  ]);
  expect(ends('daily', '2030-03-09T02:30', zone)).toEqual([
    '03-09T07:30',
    '03-10T07:30',
    '03-11T06:30',
  ]);
  expect(ends('daily', '2030-11-02T01:30', zone)).toEqual([
    '11-02T05:30',
    '11-03T05:30',
    '11-04T06:30',
  ]);
});

test('dates are written as the zone has them, however the placeholder is typed', () => {
  const schedule = {
    frequency: 'weekly',
    firstEnd: '2030-12-25T07:00',
    timeZone: 'Asia/Tokyo',
  } as const;
  expect(fillDates('{start} to {Weekday}, {{ date }} ({month} {year}) {1}', schedule, 1)).toBe(
    'December 25, 2030 to Wednesday, January 1, 2031 (January 2031) {1}',
  );
});
