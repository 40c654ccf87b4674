import { Schema } from 'mongoose';
import { defineTable } from '../../ledger/index.ts';
import type { Micros } from '../../shared/money.ts';
import type { Time } from '../../shared/time.ts';

/** The id of the one row of the totals, and of the referral terms. */
export const CURRENT = 'current';

export interface BudgetRow {
  /** The market's id. */
  _id: string;
  /** Zero once it has ended. */
  dailyReward: Micros;
  /** The number of the last sample that counted. */
  lastSample: number;
}

export const budgets = defineTable(
  'reward_budgets',
  new Schema<BudgetRow>({ _id: String, dailyReward: BigInt, lastSample: Number }).index({
    dailyReward: -1,
  }),
);

/** Who earns, and by what: making in a market, or referrals if it is null. */
export interface Earner {
  accountId: string;
  marketId: string | null;
}

export interface EarningsRow extends Earner {
  _id: string;
  earned: Micros;
  paid: Micros;
  /** The start of the last UTC day on which it earned, and how much. */
  day: Time;
  earnedThatDay: Micros;
  /** Null while nothing is owed. */
  dueAt: Time | null;
}

export const earnings = defineTable(
  'reward_earnings',
  new Schema<EarningsRow>({
    _id: String,
    accountId: String,
    marketId: String,
    earned: BigInt,
    paid: BigInt,
    day: Number,
    earnedThatDay: BigInt,
    dueAt: Number,
  })
    .index({ accountId: 1 })
    .index({ dueAt: 1 }),
);

/** Sums over the two tables above, so that a command reads one row for them. */
export interface Totals {
  budgeted: Micros;
  marketCount: number;
  unpaid: Micros;
}

export const totals = defineTable(
  'reward_totals',
  new Schema<Totals & { _id: string }>({
    _id: String,
    budgeted: BigInt,
    marketCount: Number,
    unpaid: BigInt,
  }),
  { keepInMemory: true },
);

export interface ReferralTermsRow {
  _id: string;
  /** Each holds for the statement lines after its id. Oldest first; the last holds now. */
  shares: { after: string; share: Micros }[];
  /** The id of the last statement line whose fee has been counted. */
  countedTo: string;
}

export const referralTerms = defineTable(
  'referral_terms',
  new Schema<ReferralTermsRow>({ _id: String, shares: [Object], countedTo: String }),
);
