import { fromDecimal, min, type Micros } from '#shared/money';
import { totalsOf, type Quoted } from './quoted.ts';

/** A buy's shares that meet the trader's shares of the other side, and those that are kept. */
export interface Redemption {
  /** Each is paid a dollar. */
  pairs: Micros;
  kept: Micros;
  /** The part of the order's dollars that buys the kept shares. */
  keptCost: Micros;
}

export function redemptionOf(quoted: Quoted): Redemption | undefined {
  const { redeemed = '0', redeemedLater = '0' } = quoted.quote;
  const pairs = fromDecimal(redeemed) + fromDecimal(redeemedLater);
  if (pairs === 0n || quoted.terms.side === 'sell') return undefined;
  const { shares, dollars } = totalsOf(quoted);
  const kept = shares - min(pairs, shares);
  return { pairs, kept, keptCost: kept && (dollars * kept) / shares };
}
