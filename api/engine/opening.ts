import type { Refusal } from '../shared/errors.ts';
import { invariant } from '../shared/invariant.ts';
import type { Micros } from '../shared/money.ts';
import { restoreMarket, type Market } from './market.ts';
import { openPool } from './pool.ts';
import { emptyProvision } from './provisions.ts';
import { refuseShortOfCash } from './refusals.ts';
import { noEffects } from './step.ts';
import type { Effects, FeeTerms, MarketCore, Time } from './types.ts';

export interface Opening {
  id: string;
  providerId: string;
  closesAt: Time;
  poolClosesAt?: Time;
  liquidity: Micros;
  /** Each at least 0.001, summing to exactly $1. */
  prices: Micros[];
  /** Without them, trading is free. */
  feeTerms?: FeeTerms | null;
}

/** Mints the provider's liquidity into complete sets, and stocks the pool from them. */
export function openMarket(
  { id, providerId, closesAt, poolClosesAt, liquidity, prices, feeTerms = null }: Opening,
  cash: Micros,
): { market: Market; effects: Effects } | Refusal {
  // With more outcomes, it is the pool that keeps their books' prices adding up to $1.
  invariant(poolClosesAt === undefined || prices.length === 2, 'a pool that closes has two sides');
  const refusal = refuseShortOfCash('Funding this market', liquidity, cash);
  if (refusal) return refusal;

  const { b, reserves } = openPool(liquidity, prices);
  const core: MarketCore = {
    id,
    closesAt,
    ...(poolClosesAt !== undefined && { poolClosesAt }),
    liquidityParameter: BigInt(b),
    reserves,
    provisions: [
      {
        ...emptyProvision(providerId, prices.length),
        liquidityParameter: BigInt(b),
        spareShares: reserves.map((reserve) => liquidity - reserve),
        liquidity,
        putIn: liquidity,
      },
    ],
    feeTerms,
    undividedFees: 0n,
    openingPrices: [...prices],
    collateral: liquidity,
    volume: 0n,
    payouts: null,
    nextSerial: 1,
  };
  const effects = noEffects();
  effects.postings.push({ from: `cash:${providerId}`, to: `market:${id}`, amount: liquidity });
  effects.activity.push({ type: 'liquidity', accountId: providerId, amount: liquidity });
  return { market: restoreMarket(core, [], []), effects };
}
