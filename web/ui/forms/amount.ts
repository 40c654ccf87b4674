import { ONE, parseMicros, TICK, toDecimal, type Micros } from '#shared/money';
import { readingsOf } from './numberSpelling.ts';

export interface TypedAmount {
  value?: Micros;
  error?: string;
}

const BEGUN = /^\s*\$?\s*[.,٫]?\s*$/;

function parse(decimal: string, name: string): TypedAmount {
  const parsed = parseMicros(decimal);
  return parsed.ok ? { value: parsed.value } : { error: `${name} ${parsed.problem}` };
}

/** Reads an AmountInput. What is only begun (nothing, `$`, `.`) has neither value nor error. */
export function readAmount(typed: string, name = 'Amount', locale?: string): TypedAmount {
  if (BEGUN.test(typed)) return {};
  const [first, second] = readingsOf(typed, locale);
  if (second === undefined) return parse(first, name);
  return { error: `${name} could be ${first} or ${second}0: type the one that you mean` };
}

/** The same for a field that takes no zero. */
export function readPositive(typed: string, name = 'Amount'): TypedAmount {
  const read = readAmount(typed, name);
  return read.value === 0n ? { error: `${name} must be more than 0` } : read;
}

/** Reads cents or a percentage. These end at 100, so no separator in them groups thousands. */
export function readHundredths(typed: string, name: string): TypedAmount {
  const figure = typed.replace(/[¢c%％٪]\s*$/i, '');
  if (BEGUN.test(figure)) return {};
  const [first, second = first] = readingsOf(figure.replace(',', '.'));
  return parse(second, name);
}

/** Reads a price that is typed in cents, and must lie on a tick. */
export function readCents(typed: string, name = 'Price'): TypedAmount {
  const { value, error } = readHundredths(typed, name);
  if (value === undefined) return { error };
  if (value === 0n || value >= 100n * ONE || value % (100n * TICK) !== 0n) {
    return { error: 'Use 0.1¢ to 99.9¢, in steps of 0.1¢' };
  }
  return { value: value / 100n };
}

/** Text for an AmountInput. `12.345` gains a zero, since to some readers it is thousands. */
export function writeAmount(value: Micros): string {
  return toDecimal(value).replace(/^[1-9]\d{0,2}\.\d{3}$/, '$&0');
}
