// Amounts as people read them, on screens and in notices alike.
import { abs, CENT, fromDecimal, ONE, type Micros } from './money.ts';

/** A decimal string from the API, or millionths. Never a float. */
export type Amount = string | Micros;

const micros = (amount: Amount): Micros =>
  typeof amount === 'string' ? fromDecimal(amount) : amount;

/** The size of a value, with its thousands grouped and a half rounded away from zero. */
function digits(value: Micros, places: number): string {
  const scale = 10n ** BigInt(places);
  const units = (abs(value) * scale + ONE / 2n) / ONE;
  // Not by Intl, whose first use holds up a phone's first screen.
  const whole = String(units / scale).replace(/\B(?=(\d{3})+$)/g, ',');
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
