export * from '#shared/format';

export type Time = string | number | Date;

// Nothing here uses Intl, whose first call loads its data and holds up a phone's first screen.

const twoDigits = (value: number): string => String(value).padStart(2, '0');

/** `1,234`. */
export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** The language fixes the form `Sun Jan 05 2025`, whatever the reader's locale. */
function dayOf(time: Time): { weekday: string; day: string; year: string } {
  const [weekday = '', month = '', date, year = ''] = new Date(time).toDateString().split(' ');
  return { weekday, day: `${month} ${Number(date)}`, year };
}

/** `3:04 PM` or `3:04:09 PM`, in the reader's time zone. */
export function formatClock(time: Time, { withSeconds = false } = {}): string {
  const date = new Date(time);
  const hours = date.getHours();
  const seconds = withSeconds ? `:${twoDigits(date.getSeconds())}` : '';
  return `${hours % 12 || 12}:${twoDigits(date.getMinutes())}${seconds} ${hours < 12 ? 'AM' : 'PM'}`;
}

/** `Jan 5, 2025`, in the reader's time zone. */
export function formatDate(time: Time | null): string {
  if (time === null) return 'N/A';
  const { day, year } = dayOf(time);
  return `${day}, ${year}`;
}

/** `Jan 5, 2025, 3:04 PM`. */
export function formatDateTime(time: Time): string {
  return `${formatDate(time)}, ${formatClock(time)}`;
}

/** `Sun, Jan 5 · 3:04 PM`. */
export function formatGameTime(time: Time): string {
  const { weekday, day } = dayOf(time);
  return `${weekday}, ${day} · ${formatClock(time)}`;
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
