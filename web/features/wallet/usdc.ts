import { CENT, toDecimal, type Micros } from '#shared/money';
import { formatBalance } from '../../ui/text/format.ts';

/** `1,234.56 USDC`, rounded down. */
export function formatUsdc(amount: Micros): string {
  return `${formatBalance(amount).slice(1)} USDC`;
}

/** `6.50 USDC` or `6.543211 USDC`: what a transfer moves, as the wallet will show it. */
export function formatExactUsdc(amount: Micros): string {
  const belowACent = toDecimal(amount % CENT).slice('0.00'.length);
  return formatUsdc(amount).replace(' ', `${belowACent} `);
}
