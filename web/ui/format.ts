import { abs, CENT, fromDecimal, ONE, type Micros } from '#shared/money';

/** A decimal string from the API, or millionths. Never a float. */
export type Amount = string | Micros;
export type Time = string | number | Date;

const micros = (amount: Amount): Micros =>
  typeof amount === 'string' ? fromDecimal(amount) : amount;

/** The size of a value, with its thousands grouped and a half rounded away from zero. */
function digits(value: Micros, places: number): string {
  const scale = 10n ** BigInt(places);
  const units = (abs(value) * scale + ONE / 2n) / ONE;
  const whole = (units / scale).toLocaleString('en-US');
  return places === 0 ? whole : `${whole}.${String(units % scale).padStart(places, '0')}`;
}

const trimmed = (text: string): string => text.replace(/\.0+$/, '');

/** What rounds to zero has no sign. */
function signed(value: Micros, text: string, plus = ''): string {
  if (!/[1-9]/.test(text)) return text;
  return (value < 0n ? '-' : plus) + text;
}

/** `$1,234.57`, to the nearest cent. */
export function formatDollars(amount: Amount): string {
  return signed(micros(amount), `$${digits(micros(amount), 2)}`);
}

/** `$1,234.56`, rounded down, so that what is shown can always be spent. */
export function formatBalance(amount: Amount): string {
  return formatDollars((micros(amount) / CENT) * CENT);
}

/** `$10` or `$10.50`, for a button's label. */
export function formatShortDollars(amount: Amount): string {
  return trimmed(formatDollars(amount));
}

/** `+$1.20`, `-$0.35`, `$0.00`. */
export function formatSignedDollars(amount: Amount): string {
  return signed(micros(amount), `$${digits(micros(amount), 2)}`, '+');
}

/** `$4.50`, `$950`, `$12.3K`, `$4M`. */
export function formatCompactDollars(amount: Amount): string {
  const value = micros(amount);
  if (abs(value) < 10n * ONE) return formatShortDollars(value);
  let text = digits(value, 0);
  let scaled = value;
  for (const suffix of ['K', 'M', 'B']) {
    if (!text.includes(',')) break;
    scaled /= 1_000n;
    text = trimmed(digits(scaled, 1)) + suffix;
  }
  return signed(value, `$${text}`);
}

/** `62¢`. A missing outcome is priced at 50. */
export function formatCents(price: Amount = ONE / 2n): string {
  return `${digits(micros(price) * 100n, 0)}¢`;
}

/** `62¢` or `62.4¢`, for the book, limit prices and averages. */
export function formatTickCents(price: Amount): string {
  return `${trimmed(digits(micros(price) * 100n, 1))}¢`;
}

/** `+2.4¢`, `-3¢`, `0¢`. */
export function formatSignedCents(change: Amount): string {
  return signed(micros(change), formatTickCents(change), '+');
}

/** `62%`. Only a certainty reads `0%` or `100%`. */
export function formatPercent(probability: Amount): string {
  const value = micros(probability);
  if (value > 0n && value < CENT) return '<1%';
  if (value < ONE && value > ONE - CENT) return '>99%';
  return `${digits(value * 100n, 0)}%`;
}

/** `+12.5%`. A change from nothing has no percentage. */
export function formatSignedPercent(change: Amount, base: Amount): string | undefined {
  if (micros(base) === 0n) return undefined;
  const percent = (micros(change) * 100n * ONE) / abs(micros(base));
  return signed(percent, `${digits(percent, 1)}%`, '+');
}

/** `1,193.52`. A holding too small for that reads `<0.01`. */
export function formatShares(shares: Amount): string {
  const text = digits(micros(shares), 2);
  return text === '0.00' && micros(shares) > 0n ? '<0.01' : text;
}

/** `$0.5168`, the price of one share. */
export function formatPrice(price: Amount): string {
  return `$${digits(micros(price), 4)}`;
}

const DATE = new Intl.DateTimeFormat('en-US', { dateStyle: 'medium' });
const CLOCK = new Intl.DateTimeFormat('en-US', { timeStyle: 'short' });

/** `Jan 5, 2025`, in the reader's time zone. */
export function formatDate(time: Time | null): string {
  return time === null ? 'N/A' : DATE.format(new Date(time));
}

/** `Jan 5, 2025, 3:04 PM`. */
export function formatDateTime(time: Time): string {
  return `${formatDate(time)}, ${CLOCK.format(new Date(time))}`;
}

const DAY_OF_WEEK = new Intl.DateTimeFormat('en-US', {
  weekday: 'short',
  month: 'short',
  day: 'numeric',
});

/** `Sun, Jan 5 · 3:04 PM`. */
export function formatGameTime(time: Time): string {
  return `${DAY_OF_WEEK.format(new Date(time))} · ${CLOCK.format(new Date(time))}`;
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
