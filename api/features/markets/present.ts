import type { Time } from '../../engine/index.ts';
import type { MarketRow } from '../../ledger/index.ts';
import { findCategory } from '../../shared/categories.ts';
import { at, invariant } from '../../shared/invariant.ts';
import { toDecimal } from '../../shared/money.ts';
import type { MarketStatus } from '../../shared/trading.ts';
import type { MarketView } from '../../shared/views.ts';
import { publicProfiles } from '../accounts/index.ts';
import type { Deps } from '../deps.ts';
import { describeOutcome } from './outcomes.ts';

export const toIso = (time: Time): string => new Date(time).toISOString();

/** A market is closed from its end date on, even before the job that marks it so has run. */
export function statusOf({ status, closesAt }: MarketRow, now: Time): MarketStatus {
  return status === 'active' && closesAt <= now ? 'closed' : status;
}

function present(row: MarketRow, creator: MarketView['creator'], now: Time): MarketView {
  const { payouts, resolution } = row;
  const category = findCategory(row.category);
  invariant(category, 'a market has a known category');
  return {
    id: row._id,
    title: row.title,
    description: row.description,
    rules: row.rules,
    status: statusOf(row, now),
    endDate: toIso(row.closesAt),
    createdAt: toIso(row.createdAt),
    category,
    creator,
    volume: toDecimal(row.volume),
    liquidity: toDecimal(row.liquidity),
    liquidityParameter: toDecimal(row.liquidityParameter),
    seq: row.seq,
    outcomes: row.prices.map((price, outcome) => ({
      ...describeOutcome(row, outcome),
      probability: toDecimal(price),
      openingProbability: toDecimal(at(row.openingPrices, outcome)),
      ...(payouts && { payout: toDecimal(at(payouts, outcome)) }),
    })),
    resolution: resolution && {
      kind: resolution.kind,
      evidence: resolution.evidence,
      resolvedAt: toIso(resolution.resolvedAt),
    },
  };
}

export async function presentMarkets({ db, now }: Deps, rows: MarketRow[]): Promise<MarketView[]> {
  const creators = await publicProfiles(db, [...new Set(rows.map((row) => row.funderId))]);
  return rows.map((row) => {
    const creator = creators.get(row.funderId);
    invariant(creator, 'a market has a creator');
    return present(row, { handle: creator.handle, demo: creator.demo }, now());
  });
}
