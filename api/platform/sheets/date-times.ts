// A date with, perhaps, a time and a zone, as people write them in one cell.
import { parseDateTime, toZoned } from '@internationalized/date';
import { findTimeZone } from '../../shared/markets/time-zones.ts';
import { DAY, HOUR, MINUTE, toIso, type Time } from '../../shared/time.ts';
import { readDate, readTimeOfDay, type DateOrder } from './spellings.ts';

export interface WrittenTime {
  /** The instant at which UTC clocks show what was written. */
  wallClock: Time;
  /** A zone, an offset from UTC, or both where a name such as EST says both. */
  timeZone?: string;
  offset?: number;
}

/** Those with one meaning. CST, BST and IST each have several. */
const ZONE_NAMES = new Map<string, [timeZone: string, offsetHours?: number]>([
  ['et', ['America/New_York']],
  ['est', ['America/New_York', -5]],
  ['edt', ['America/New_York', -4]],
  ['ct', ['America/Chicago']],
  ['mt', ['America/Denver']],
  ['pt', ['America/Los_Angeles']],
  ['pst', ['America/Los_Angeles', -8]],
  ['pdt', ['America/Los_Angeles', -7]],
  ['cet', ['Europe/Berlin', 1]],
  ['cest', ['Europe/Berlin', 2]],
]);

const OFFSET =
  /(?:\s*(?:utc|gmt)\s*|(?<=:\d\d(?:\.\d+)?|\dt\d{6}|\d\s?[ap]m)\s*)([+−-])(0?\d|1[0-4])(?::?([0-5]\d))?$/;
const ZONE = /(?:\s+\(?|(?<=\d)(?=z$))([a-z][\w/+-]*)\)?$/;
const CLOCK =
  /(?:,?\s+at\s+|,?\s+|t)(\d{1,2})(?:[:.h](\d\d)(?::([0-5]\d)(?:[.,]\d+)?)?\s*([ap]\.?m\.?)?|\s*([ap]\.?m\.?))$/;

function withoutZone(text: string): [string, Omit<WrittenTime, 'wallClock'>] {
  const signed = OFFSET.exec(text);
  if (signed) {
    const [, sign, hours, minutes = 0] = signed;
    const offset = (sign === '+' ? 1 : -1) * (Number(hours) * HOUR + Number(minutes) * MINUTE);
    return [text.slice(0, signed.index), { offset }];
  }
  const named = ZONE.exec(text);
  const name = named?.[1] ?? '';
  const [timeZone, hours] = ZONE_NAMES.get(name) ?? [name === 'z' ? 'UTC' : findTimeZone(name)];
  if (!timeZone) return [text, {}];
  return [
    text.slice(0, named?.index),
    { timeZone, ...(hours !== undefined && { offset: hours * HOUR }) },
  ];
}

function withoutClock(text: string): [string, number | undefined] {
  // A spreadsheet's own count of days, whose fraction is the time.
  const [, day, fraction] = /^(\d{5})[.,](\d+)$/.exec(text) ?? [];
  if (day) return [day, Math.round((Number(`0.${fraction ?? ''}`) * DAY) / MINUTE) * MINUTE];

  const clock = CLOCK.exec(text.replace(/t(\d\d)(\d\d)(\d\d)$/, 't$1:$2:$3'));
  if (!clock) return [text, 0];
  const [, hour = '', minute = '00', second = 0, half, bareHalf] = clock;
  const time = readTimeOfDay(`${hour}:${minute}${half ?? bareHalf ?? ''}`);
  return [text.slice(0, clock.index), time === undefined ? time : time + Number(second) * 1000];
}

/** A date alone is the start of that day, as it is to a spreadsheet. */
export function readDateTime(written: string, order: DateOrder): WrittenTime | undefined {
  if (written.length > 100) return undefined;
  const [zoneless, zone] = withoutZone(written.normalize('NFKC').toLowerCase());
  const [dateText, time] = withoutClock(zoneless);
  const date = readDate(dateText, order);
  return date === undefined || time === undefined ? undefined : { wallClock: date + time, ...zone };
}

/** Nothing if the zone's clocks skip that time, show it twice, or do not have that offset then. */
export function instantOf(written: WrittenTime, defaultZone: string): Time | undefined {
  const { wallClock, timeZone, offset } = written;
  if (timeZone === undefined && offset !== undefined) return wallClock - offset;
  const local = parseDateTime(toIso(wallClock).slice(0, -1));
  const readings = (['earlier', 'later'] as const)
    .map((choice) => toZoned(local, timeZone ?? defaultZone, choice))
    .filter((zoned) => offset === undefined || zoned.offset === offset)
    .map((zoned) => zoned.toDate().getTime());
  return new Set(readings).size === 1 ? readings[0] : undefined;
}
