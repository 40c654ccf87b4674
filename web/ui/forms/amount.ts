import { ONE, parseMicros, TICK, type Micros } from '#shared/money';

export interface TypedAmount {
  value?: Micros;
  error?: string;
}

/** Reads an AmountInput. What is only begun (nothing, `$`, `.`) has neither value nor error. */
export function readAmount(typed: string, name = 'Amount'): TypedAmount {
  if (/^\s*\$?\s*\.?\s*$/.test(typed)) return {};
  const parsed = parseMicros(typed);
  return parsed.ok ? { value: parsed.value } : { error: `${name} ${parsed.problem}` };
}

/** Reads a price that is typed in cents, and must lie on a tick. */
export function readCents(typed: string, name = 'Price'): TypedAmount {
  const { value, error } = readAmount(typed.replace(/[¢c%]\s*$/i, ''), name);
  if (!value) return { error };
  if (value >= 100n * ONE || value % (100n * TICK) !== 0n) {
    return { error: 'Use 0.1¢ to 99.9¢, in steps of 0.1¢' };
  }
  return { value: value / 100n };
}
