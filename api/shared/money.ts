/** Millionths of a dollar, a share or a price. One winning micro-share pays one micro-USDC. */
export type Micros = bigint;

export const DECIMALS = 6;
export const ONE: Micros = 1_000_000n;
export const CENT: Micros = 10_000n;
/** Limit prices are multiples of 0.1¢. */
export const TICK: Micros = 1_000n;
export const MAX_AMOUNT: Micros = 1_000_000_000n * ONE;

/** `problem` completes a sentence that begins with the field's name. */
export type Parsed = { ok: true; value: Micros } | { ok: false; problem: string };

const MAX_TEXT_LENGTH = 40;
const PLAIN = /^(\d*)(?:\.(\d*))?$/;
const GROUPED = /^[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/;
const TOO_PRECISE = `has more than ${DECIMALS} decimal places`;
const TOO_LARGE = 'is more than a billion';
const NOT_A_NUMBER = 'must be a number, such as 12.50';

const rejected = (problem: string): Parsed => ({ ok: false, problem });

/** Reads what a person or a program writes (`2.01`, `.5`, `$1,000.50`) with no float between. */
export function parseMicros(input: string | number): Parsed {
  const written = String(input).trim();
  if (written.length > MAX_TEXT_LENGTH) return rejected('is too long to be a number');
  if (/^\$?\s*-\$?[\d.]/.test(written)) return rejected('cannot be negative');
  if (typeof input === 'number' && written.includes('e')) {
    return rejected(input < 1 ? TOO_PRECISE : TOO_LARGE);
  }

  const text = written.replace(/^\$\s*/, '');
  if (/^[\d.]*,[\d.,]*$/.test(text) && !GROUPED.test(text)) {
    return rejected('has an ambiguous comma: use a point for decimals, as in 1,000.50');
  }
  const [, whole = '', fraction = ''] = PLAIN.exec(text.replaceAll(',', '')) ?? [];
  if (whole === '' && fraction === '') return rejected(NOT_A_NUMBER);
  if (fraction.length > DECIMALS) return rejected(TOO_PRECISE);

  const value = BigInt(whole + fraction.padEnd(DECIMALS, '0'));
  return value > MAX_AMOUNT ? rejected(TOO_LARGE) : { ok: true, value };
}

/** The form in which amounts leave the API: exact, with no trailing zeros. */
export function toDecimal(value: Micros): string {
  const digits = String(abs(value)).padStart(DECIMALS + 1, '0');
  const fraction = digits.slice(-DECIMALS).replace(/0+$/, '');
  return `${value < 0n ? '-' : ''}${digits.slice(0, -DECIMALS)}${fraction && `.${fraction}`}`;
}

/** The inverse of `toDecimal`, for text that Hunch wrote. Use `parseMicros` for anyone else's. */
export function fromDecimal(text: string): Micros {
  const [whole = '', fraction = ''] = text.split('.');
  return BigInt(whole + fraction.padEnd(DECIMALS, '0'));
}

/** What shares are worth at a price, rounded down. */
export function valueAt(shares: Micros, price: Micros): Micros {
  return (shares * price) / ONE;
}

/** The price of one share, to the nearest millionth; zero when there are no shares. */
export function averagePrice(amount: Micros, shares: Micros): Micros {
  return shares === 0n ? 0n : (amount * ONE + shares / 2n) / shares;
}

export const abs = (value: bigint): bigint => (value < 0n ? -value : value);
export const min = (a: bigint, b: bigint): bigint => (a < b ? a : b);
export const max = (a: bigint, b: bigint): bigint => (a > b ? a : b);
export const sum = (values: readonly bigint[]): bigint => values.reduce((a, b) => a + b, 0n);
