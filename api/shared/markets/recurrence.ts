// When each market of a recurring template ends, and how its dates are written into it.
import { parseDateTime, toZoned, type CalendarDateTime } from '@internationalized/date';
import { HOUR, type Time } from '../time.ts';

export const MAX_TEMPLATES = 100;
/** Any later, and a market would offer its template's odds on a result that is all but known. */
export const LEAST_TIME_OPEN = HOUR;

export const FREQUENCIES = ['daily', 'weekly', 'monthly'] as const;

/** Why a template opens nothing. Short cash is waited out, and the others pause it. */
export const HOLDS = [
  'short_of_cash',
  'by_operator',
  'suspended',
  'self_excluded',
  'not_operator',
] as const;
export type Hold = (typeof HOLDS)[number];

export interface Schedule {
  frequency: (typeof FREQUENCIES)[number];
  /** When the first market ends, by the zone's clocks, as in `2030-01-31T17:00`. */
  firstEnd: string;
  timeZone: string;
}

const UNITS = { daily: 'days', weekly: 'weeks', monthly: 'months' } as const;

/** Always counted from the first, so that the 31st comes back after a shorter month. */
function localEndOf({ frequency, firstEnd }: Schedule, occurrence: number): CalendarDateTime {
  return parseDateTime(firstEnd).add({ [UNITS[frequency]]: occurrence });
}

/** A time that summer time skips comes an hour later, and one that it repeats is the first. */
export function endOf(schedule: Schedule, occurrence: number): Time {
  return toZoned(localEndOf(schedule, occurrence), schedule.timeZone).toDate().getTime();
}

/** Each opens as the one before it ends. */
export const startOf = (schedule: Schedule, occurrence: number): Time =>
  endOf(schedule, occurrence - 1);

/** The first from `earliest` on for which it is not too late. */
export function nextOccurrence(schedule: Schedule, earliest: number, now: Time): number {
  let occurrence = earliest;
  while (endOf(schedule, occurrence) - now < LEAST_TIME_OPEN) occurrence += 1;
  return occurrence;
}

const DATE = { dateStyle: 'long' } as const;
const FORMATS = new Map<string, Intl.DateTimeFormatOptions>([
  ['date', DATE],
  ['start', DATE],
  ['weekday', { weekday: 'long' }],
  ['month', { month: 'long' }],
  ['year', { year: 'numeric' }],
  ['time', { hour: 'numeric', minute: '2-digit', timeZoneName: 'short' }],
]);
export const PLACEHOLDERS = [...FORMATS.keys()].map((name) => `{${name}}`);
const PLACEHOLDER = /\{+\s*([\p{L}_ ]+?)\s*\}+/gu;

/** Such as `{day}`, which would reach traders as it stands. */
export function unknownPlaceholderIn(text: string): string | undefined {
  return [...text.matchAll(PLACEHOLDER)].find(
    ([, name = '']) => !FORMATS.has(name.toLowerCase()),
  )?.[0];
}

/** `{start}` is the day on which the market is due to open. The others tell of its end. */
export function fillDates(text: string, schedule: Schedule, occurrence: number): string {
  return text.replace(PLACEHOLDER, (written, typed: string) => {
    const name = typed.toLowerCase();
    const format = FORMATS.get(name);
    if (!format) return written;
    const time = (name === 'start' ? startOf : endOf)(schedule, occurrence);
    return new Date(time).toLocaleString('en-US', { ...format, timeZone: schedule.timeZone });
  });
}

/** The longest that a text can become: no placeholder outgrows `September 30, 2030`. */
export const longestFilled = (text: string): string => text.replace(PLACEHOLDER, 'x'.repeat(18));
