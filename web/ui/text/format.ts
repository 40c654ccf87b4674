import { DAY, HOUR, MINUTE } from '#shared/time';

export * from '#shared/format';

export type Time = string | number | Date;

const COUNT = new Intl.NumberFormat('en-US');
const RELATIVE = new Intl.RelativeTimeFormat('en-US', { style: 'narrow' });

/** `1,234`. */
export const formatCount = (count: number): string => COUNT.format(count);

/** In the reader's time zone. */
function timeFormat(options: Intl.DateTimeFormatOptions): (time: Time) => string {
  // Made when first used: each is slow to make, and most screens need none.
  let intl: Intl.DateTimeFormat | undefined;
  return (time) => (intl ??= new Intl.DateTimeFormat('en-US', options)).format(new Date(time));
}

const date = timeFormat({ dateStyle: 'medium' });
const weekday = timeFormat({ weekday: 'short', month: 'short', day: 'numeric' });
const day = timeFormat({ month: 'short', day: 'numeric' });
const clock = timeFormat({ timeStyle: 'short' });
const clockWithSeconds = timeFormat({ timeStyle: 'medium' });

/** `3:04 PM` or `3:04:09 PM`. */
export function formatClock(time: Time, { withSeconds = false } = {}): string {
  return withSeconds ? clockWithSeconds(time) : clock(time);
}

/** `Jan 5`. */
export const formatDay = (time: Time): string => day(time);

/** `Jan 5, 2025`. */
export const formatDate = (time: Time | null): string => (time === null ? 'N/A' : date(time));

/** `Jan 5, 2025, 3:04 PM`. */
export const formatDateTime = (time: Time): string => `${date(time)}, ${clock(time)}`;

/** `Sun, Jan 5 · 3:04 PM`. */
export const formatGameTime = (time: Time): string => `${weekday(time)} · ${clock(time)}`;

const SPANS = [
  { from: 365 * DAY, each: 365 * DAY, unit: 'year' },
  { from: 61 * DAY, each: 30.5 * DAY, unit: 'month' },
  { from: DAY, each: DAY, unit: 'day' },
  { from: HOUR, each: HOUR, unit: 'hour' },
  { from: MINUTE, each: MINUTE, unit: 'minute' },
] as const;

/** `in 3d` or `3d ago`, and nothing for less than a minute. */
function formatRelative(ms: number): string | undefined {
  const span = SPANS.find(({ from }) => Math.abs(ms) >= from);
  return span && RELATIVE.format(Math.trunc(ms / span.each), span.unit);
}

/** `3d left`, `<1m left`, `Ended`. */
export function formatTimeLeft(end: Time, now: number): string {
  const ms = new Date(end).getTime() - now;
  return ms <= 0 ? 'Ended' : `${formatRelative(ms)?.replace('in ', '') ?? '<1m'} left`;
}

/** `just now`, `5m ago`, and the date after 30 days. */
export function formatTimeAgo(time: Time, now: number): string {
  const ms = now - new Date(time).getTime();
  if (ms > 30 * DAY) return formatDate(time);
  // A clock that runs behind the server's must not put a past event in the future.
  return formatRelative(-Math.max(ms, 0)) ?? 'just now';
}

/** The first 6 and last 4 characters of an address or a signature. */
export function shortAddress(address: string): string {
  return address.length <= 13 ? address : `${address.slice(0, 6)}...${address.slice(-4)}`;
}
