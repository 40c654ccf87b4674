import type { Time } from '../../engine/index.ts';
import type { MarketRow } from '../../ledger/index.ts';
import { findCategory } from '../../shared/categories.ts';
import { at, invariant } from '../../shared/invariant.ts';
import { toDecimal } from '../../shared/money.ts';
import type { MarketStatus } from '../../shared/trading.ts';
import type { MarketView } from '../../shared/views.ts';
import { publicProfiles, type PublicProfile } from '../accounts/index.ts';
import type { Deps } from '../deps.ts';
import { describeOutcome } from './outcomes.ts';

export const toIso = (time: Time): string => new Date(time).toISOString();

/** A market is closed from its end date on, even before the job that marks it so has run. */
export function statusOf({ status, closesAt }: MarketRow, now: Time): MarketStatus {
  return status === 'active' && closesAt <= now ? 'closed' : status;
}

function present(row: MarketRow, profiles: Map<string, PublicProfile>, now: Time): MarketView {
  const { payouts, proposal, resolution } = row;
  const creator = profiles.get(row.funderId);
  const category = findCategory(row.category);
  invariant(category && creator, 'a market has a known category and creator');
  return {
    id: row._id,
    title: row.title,
    description: row.description,
    rules: row.rules,
    status: statusOf(row, now),
    endDate: toIso(row.endsAt),
    createdAt: toIso(row.createdAt),
    category,
    creator: { handle: creator.handle, demo: creator.demo },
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
    resolver: row.resolver,
    halted: row.halted,
    hidden: row.hidden,
    rulesLocked: row.rulesLocked,
    clarifications: row.clarifications.map(({ text, createdAt }) => ({
      text,
      createdAt: toIso(createdAt),
    })),
    proposal: proposal && {
      kind: proposal.kind,
      payouts: proposal.payouts.map(toDecimal),
      evidence: proposal.evidence,
      proposedAt: toIso(proposal.proposedAt),
      windowEndsAt: toIso(proposal.windowEndsAt),
      automatic: proposal.automatic,
      disputeCount: proposal.disputeCount,
    },
    resolution: resolution && {
      kind: resolution.kind,
      evidence: resolution.evidence,
      decidedBy: resolution.operatorId ? 'operator' : row.resolver,
      operator: profiles.get(resolution.operatorId ?? '')?.handle ?? null,
      resolvedAt: toIso(resolution.resolvedAt),
    },
  };
}

export async function presentMarkets({ db, now }: Deps, rows: MarketRow[]): Promise<MarketView[]> {
  const people = rows.flatMap((row) => [row.funderId, row.resolution?.operatorId ?? row.funderId]);
  const profiles = await publicProfiles(db, people);
  return rows.map((row) => present(row, profiles, now()));
}
