// A market has a creator, liquidity providers and a resolver. Ask for the one that is meant.
import type { QueryFilter } from 'mongoose';
import {
  provisionShares,
  withFeesCredited,
  type ExitNotice,
  type Provision,
} from '../engine/index.ts';
import { at } from '../shared/invariant.ts';
import type { Micros } from '../shared/money.ts';
import type { Time } from '../shared/time.ts';
import { coreOf } from './loaded-market.ts';
import type { MarketRow } from './tables.ts';

/** A provision with its part of the pool worked out. */
export interface ValuedProvision extends Provision {
  /** What it is paid for in each outcome: its part of the reserves, and its spare shares. */
  shares: Micros[];
  /** Over its life, paid or not. */
  feesEarned: Micros;
}

/** Who wrote the market, and answers for its wording. */
export const creatorOf = ({ funderId }: MarketRow): string => funderId;

export const createdBy = (accountIds: string | string[]): QueryFilter<MarketRow> => ({
  funderId: { $in: [accountIds].flat() },
});

/** The creator's comes first. One that has wholly left is not listed. */
export function provisionsOf(row: MarketRow): ValuedProvision[] {
  const core = coreOf(row);
  const shares = provisionShares(core);
  return withFeesCredited(core).map((provision, index) => ({
    ...provision,
    shares: at(shares, index),
    feesEarned: provision.feesOwed + provision.feesPaid,
  }));
}

export function isProvider(row: MarketRow, accountId: string): boolean {
  return (
    creatorOf(row) === accountId ||
    (row.provisions ?? []).some(({ providerId }) => providerId === accountId)
  );
}

export function providedBy(accountId: string): QueryFilter<MarketRow> {
  return { $or: [createdBy(accountId), { 'provisions.providerId': accountId }] };
}

/** When a provision leaves, unless an interruption puts it off: after its notice, or at the close. */
export const leavesAt = (row: MarketRow, notice: ExitNotice): Time =>
  Math.min(notice.endsAt, row.endsAt);
