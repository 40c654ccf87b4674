import { CENT, fromDecimal } from '#shared/money';
import { formatDollars, formatPrice } from '../../ui/text/format.ts';

/** What one share pays: `$1.00`, or `$0.3333` where cents would not tell it. */
export function formatPayout(payout: string): string {
  return fromDecimal(payout) % CENT === 0n ? formatDollars(payout) : formatPrice(payout);
}
