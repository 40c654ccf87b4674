// Dates, times and numbers as spreadsheets spell them. Each reader gives nothing for other text.
import { DAY, HOUR, MINUTE, type Time } from '../../shared/time.ts';

export type DateOrder = 'month first' | 'day first';

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const SPREADSHEET_EPOCH = Date.UTC(1899, 11, 30);
const MIDNIGHT = /[ t]+(0?0:00(:00(\.0+)?)?(z|\+00:00)?|12:00(:00)? ?am)$/;
const LEADING_WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\W+/;

function dateOf(year: string, month: number, day: number): Time | undefined {
  if (!/^(19|20)?\d\d$/.test(year)) return undefined;
  const century = year.length === 4 ? 0 : Number(year) < 70 ? 2000 : 1900;
  const date = new Date(Date.UTC(century + Number(year), month - 1, day));
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? date.getTime() : undefined;
}

/** The start of the day in UTC. The order matters only to a date such as 9/7/2025. */
export function readDate(written: string, order: DateOrder): Time | undefined {
  const text = written.toLowerCase().replace(MIDNIGHT, '').replace(LEADING_WEEKDAY, '');
  if (/^[3-6]\d{4}(\.0+)?$/.test(text)) return SPREADSHEET_EPOCH + Number(text) * DAY;

  const parts = /^(\d{4})(\d\d)(\d\d)$/.exec(text)?.slice(1) ?? text.split(/[\s,./-]+/);
  const [first = '', second = '', third = ''] = parts.map((part) =>
    part.replace(/(?<=\d)(st|nd|rd|th)$/, ''),
  );
  if (parts.length !== 3) return undefined;
  const named = (part: string): number => MONTHS.indexOf(part.slice(0, 3)) + 1;

  if (/^\d{4}$/.test(first)) return dateOf(first, named(second) || Number(second), Number(third));
  if (named(first)) return dateOf(third, named(first), Number(second));
  if (named(second)) return dateOf(third, named(second), Number(first));
  const [month, day] = order === 'month first' ? [first, second] : [second, first];
  return dateOf(third, Number(month), Number(day));
}

/** Milliseconds since midnight, from `20:20`, `20:20:00` or `8:20 PM`. */
export function readTimeOfDay(text: string): number | undefined {
  const match = /^(\d{1,2}):([0-5]\d)(?::00)?\s*(?:([ap])\.?m\.?)?$/i.exec(text);
  if (!match) return undefined;
  const [hour, half] = [Number(match[1]), match[3]?.toLowerCase()];
  if (hour > (half ? 12 : 23)) return undefined;
  const hours = half ? (hour % 12) + (half === 'p' ? 12 : 0) : hour;
  return hours * HOUR + Number(match[2]) * MINUTE;
}

/** No figure in a schedule has three decimal places, so a mark before three digits groups them. */
export function readNumber(written: string): number | undefined {
  const text = written
    .normalize('NFKC')
    .replace(/^\((.*)\)$/, '-$1')
    .replace(/^[−–]/, '-')
    .replace(/(?<=\d)[,.'’\s](?=\d{3}(\D|$))/g, '')
    .replace(',', '.');
  // An id with a large exponent has lost its last digits.
  if (/^[+-]?\d(\.\d+)?e[+-]?0?[0-4]$/i.test(written)) return Number(written);
  return /^[+-]?(\d+(\.\d{1,2})?|\.\d{1,2})$/.test(text) ? Number(text) : undefined;
}
