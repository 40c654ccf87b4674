export * from '#shared/format';

export type Time = string | number | Date;

/** A formatter is slow to make, so it is made when first used, and kept. */
export function timeFormat(options: Intl.DateTimeFormatOptions): (time: Time) => string {
  let formatter: Intl.DateTimeFormat | undefined;
  return (time) => (formatter ??= new Intl.DateTimeFormat('en-US', options)).format(new Date(time));
}

const date = timeFormat({ dateStyle: 'medium' });
const clock = timeFormat({ timeStyle: 'short' });

/** `Jan 5, 2025`, in the reader's time zone. */
export function formatDate(time: Time | null): string {
  return time === null ? 'N/A' : date(time);
}

/** `Jan 5, 2025, 3:04 PM`. */
export function formatDateTime(time: Time): string {
  return `${formatDate(time)}, ${clock(time)}`;
}

const dayOfWeek = timeFormat({ weekday: 'short', month: 'short', day: 'numeric' });

/** `Sun, Jan 5 · 3:04 PM`. */
export function formatGameTime(time: Time): string {
  return `${dayOfWeek(time)} · ${clock(time)}`;
}

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
const SPANS = [
  { from: 365 * DAY, each: 365 * DAY, unit: 'y' },
  { from: 61 * DAY, each: 30.5 * DAY, unit: 'mo' },
  { from: DAY, each: DAY, unit: 'd' },
  { from: HOUR, each: HOUR, unit: 'h' },
  { from: MINUTE, each: MINUTE, unit: 'm' },
];

function formatSpan(ms: number): string | undefined {
  const span = SPANS.find(({ from }) => ms >= from);
  return span && `${Math.floor(ms / span.each)}${span.unit}`;
}

/** `3d left`, `<1m left`, `Ended`. */
export function formatTimeLeft(end: Time, now: number): string {
  const ms = new Date(end).getTime() - now;
  return ms <= 0 ? 'Ended' : `${formatSpan(ms) ?? '<1m'} left`;
}

/** `just now`, `5m ago`, and the date after 30 days. */
export function formatTimeAgo(time: Time, now: number): string {
  const ms = now - new Date(time).getTime();
  if (ms > 30 * DAY) return formatDate(time);
  const span = formatSpan(ms);
  return span ? `${span} ago` : 'just now';
}

/** The first 6 and last 4 characters of an address or a signature. */
export function shortAddress(address: string): string {
  return address.length <= 13 ? address : `${address.slice(0, 6)}...${address.slice(-4)}`;
}
