import { CENT, fromDecimal, type Micros } from '#shared/money';
import { formatBalance } from '../../ui/text/format.ts';

/** A sample often earns a fraction of a cent, which must not read as nothing. */
export function formatEarned(amount: Micros | string): string {
  const exact = typeof amount === 'string' ? fromDecimal(amount) : amount;
  return exact > 0n && exact < CENT ? '<$0.01' : formatBalance(exact);
}
