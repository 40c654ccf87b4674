// Amounts as people read them, on screens and in notices alike.
import { abs, CENT, fromDecimal, ONE, TICK, toDecimal, type Micros } from './money.ts';

/** A decimal string from the API, or millionths. Never a float. */
export type Amount = string | Micros;

const micros = (amount: Amount): Micros =>
  typeof amount === 'string' ? fromDecimal(amount) : amount;

/** Intl is handed decimal text, which it rounds exactly: by default, a half away from zero. */
function numberFormat(
  places: number,
  options: Intl.NumberFormatOptions = {},
): (amount: Amount) => string {
  const intl = new Intl.NumberFormat('en-US', {
    minimumFractionDigits: places,
    maximumFractionDigits: places,
    // What rounds to zero has no sign.
    signDisplay: 'negative',
    ...options,
  });
  return (amount) => intl.format(toDecimal(micros(amount)) as Intl.StringNumericLiteral);
}

const USD = { style: 'currency', currency: 'USD' } as const;
const SIGNED = { signDisplay: 'exceptZero' } as const;
const UNSIGNED = { signDisplay: 'never' } as const;
const TRIMMED = { trailingZeroDisplay: 'stripIfInteger' } as const;
/** Of two halves, such as 50.5 and 49.5, one goes up and one down, so Yes and No add up to 100. */
const COMPLEMENTARY = { roundingMode: 'halfEven' } as const;

const compactWhole = numberFormat(0, { ...USD, notation: 'compact' });
const compactTenths = numberFormat(1, { ...USD, ...TRIMMED, notation: 'compact' });
const whole = numberFormat(0, { ...UNSIGNED, ...COMPLEMENTARY });
const tenths = numberFormat(1, { ...UNSIGNED, ...TRIMMED, ...COMPLEMENTARY });
const signedTenths = numberFormat(1, { ...SIGNED, ...TRIMMED });
const hundredths = numberFormat(2, UNSIGNED);
const percent = numberFormat(0, { style: 'percent', ...COMPLEMENTARY });
const signedPercent = numberFormat(1, { ...SIGNED, style: 'percent' });

/** `$1,234.57`, to the nearest cent. */
export const formatDollars = numberFormat(2, USD);

/** `$1,234.56`, rounded down, so that what is shown can always be spent. */
export function formatBalance(amount: Amount): string {
  return formatDollars((micros(amount) / CENT) * CENT);
}

/** `$10` or `$10.50`, for a button's label. */
export const formatShortDollars = numberFormat(2, { ...USD, ...TRIMMED });

/** `+$1.20`, `-$0.35`, `$0.00`. */
export const formatSignedDollars = numberFormat(2, { ...USD, ...SIGNED });

/** `$4.50`, `$950`, `$12.3K`, `$4M`. */
export function formatCompactDollars(amount: Amount): string {
  const size = abs(micros(amount));
  if (size < 10n * ONE) return formatShortDollars(amount);
  return size < 1_000n * ONE ? compactWhole(amount) : compactTenths(amount);
}

/** `62¢`, and `0.4¢` or `99.6¢` at the ends. A missing outcome is priced at 50. */
export function formatCents(price: Amount = ONE / 2n): string {
  const value = micros(price);
  return value < CENT || value > ONE - CENT ? formatTickCents(value) : `${whole(value * 100n)}¢`;
}

/** `62¢` or `62.4¢`, for the book, limit prices and averages. No price reads as a certainty. */
export function formatTickCents(price: Amount): string {
  const value = micros(price);
  if (value < TICK) return '<0.1¢';
  return value > ONE - TICK ? '>99.9¢' : formatPlainCents(value);
}

/** A payout or a spread, which unlike a price can be `0¢` or `100¢`. */
export function formatPlainCents(amount: Amount): string {
  return `${tenths(micros(amount) * 100n)}¢`;
}

/** `+2.4¢`, `-3¢`, `0¢`. */
export function formatSignedCents(change: Amount): string {
  return `${signedTenths(micros(change) * 100n)}¢`;
}

/** `62%`. A pool's price can round to 0 or 1, but is never a certainty. */
export function formatPercent(probability: Amount): string {
  const value = micros(probability);
  if (value < CENT) return '<1%';
  if (value > ONE - CENT) return '>99%';
  return percent(value);
}

/** `+12.5%`. A change from nothing has no percentage. */
export function formatSignedPercent(change: Amount, base: Amount): string | undefined {
  if (micros(base) === 0n) return undefined;
  return signedPercent((micros(change) * ONE) / abs(micros(base)));
}

/** `1,193.52`. A holding too small for that reads `<0.01`. */
export function formatShares(shares: Amount): string {
  const text = hundredths(shares);
  return text === '0.00' && micros(shares) > 0n ? '<0.01' : text;
}

/** `$0.5168`, the price of one share. */
export const formatPrice = numberFormat(4, { ...USD, ...UNSIGNED });

/** With every digit that it has beyond the cents. */
export function formatExactDollars(amount: Amount): string {
  const exact = micros(amount);
  return exact % CENT === 0n ? formatDollars(exact) : `$${toDecimal(exact)}`;
}
