// A market has a creator, liquidity providers and a resolver. Ask for the one that is meant, even
// though the creator is so far the only provider.
import type { QueryFilter } from 'mongoose';
import { at } from '../shared/invariant.ts';
import type { Micros } from '../shared/money.ts';
import type { MarketRow } from './tables.ts';

/** One provider's part of a market's pool. */
export interface Provision {
  providerId: string;
  /** The dollars put in. */
  liquidity: Micros;
  /** What it is paid for in each outcome: the pool's shares, and those that the pool never needed. */
  shares: Micros[];
}

/** Who wrote the market, and answers for its wording. */
export const creatorOf = ({ funderId }: MarketRow): string => funderId;

export function provisionsOf({
  funderId,
  liquidity,
  reserves,
  funderShares,
}: MarketRow): Provision[] {
  const shares = reserves.map((reserve, outcome) => reserve + at(funderShares, outcome));
  return [{ providerId: funderId, liquidity, shares }];
}

export const isProvider = ({ funderId }: MarketRow, accountId: string): boolean =>
  funderId === accountId;

export const providedBy = (accountId: string): QueryFilter<MarketRow> => ({ funderId: accountId });
