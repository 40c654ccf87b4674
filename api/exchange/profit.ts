import type { TransactionRow } from '../ledger/index.ts';
import type { Micros } from '../shared/money.ts';
import type { MarketRow } from './tables.ts';

/** What a line of a statement gave up, so that its amount less this is its profit. */
export function realizedCostOf(
  { type, cost }: TransactionRow,
  market: MarketRow,
): Micros | undefined {
  if (type === 'fee_share') return 0n;
  // Format 2 gave a returned pool no cost, and had one provider.
  return type === 'liquidity_return' ? (cost ?? market.liquidity) : cost;
}
