import { parseMicros, type Micros } from '#shared/money';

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
