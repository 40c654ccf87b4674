// An order touches the holdings of its own account and of those with resting orders. Only a payout
// needs everyone's, so a market with years of holders is as quick to load as a new one.
import { addHolding, bySerial, knowsHolder, type Market } from './market.ts';
import type { Holding } from './types.ts';

export type Holders = string[] | 'everyone';

export const knowsEveryHolder = ({ roll }: Market): boolean => roll === null;

/** Whose holdings must be added before a step that is taken for these accounts. */
export function missingHolders({ roll }: Market, wanted: Holders): Holders {
  if (!roll) return [];
  if (wanted === 'everyone') return wanted;
  return [...new Set([...roll.awaited, ...wanted.filter((id) => !roll.known.has(id))])];
}

/** Takes in all that these accounts hold. What the market already knows of one is kept. */
export function addHolders(market: Market, holders: Holders, holdings: Holding[]): void {
  for (const holding of holdings) {
    if (!knowsHolder(market, holding.accountId)) addHolding(market, holding);
  }
  if (holders === 'everyone') {
    market.holdings = new Set([...market.holdings].sort(bySerial));
    market.roll = null;
    return;
  }
  for (const accountId of holders) {
    market.roll?.known.add(accountId);
    market.roll?.awaited.delete(accountId);
  }
}
