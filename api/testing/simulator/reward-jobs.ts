// The jobs of rewards, whose own queries need MongoDB. Every server runs them, by its own clock.
import { payEarnings } from '../../features/rewards/earnings.ts';
import { takeSample } from '../../features/rewards/makers/sampling.ts';
import { creditReferrers } from '../../features/rewards/referrals/commands.ts';
import { referredFees } from '../../features/rewards/referrals/fees.ts';
import { budgets, CURRENT, earnings, referralTerms } from '../../features/rewards/tables.ts';
import type { TreasuryParts } from '../../features/treasury/records.ts';
import { transactions } from '../../ledger/index.ts';
import type { Job } from '../../platform/async/jobs.ts';
import { ONE } from '../../shared/money.ts';
import type { Tables } from './tables.ts';

export const DAILY_REWARD = 5n * ONE;
export const LIMITS = { pools: null, rewards: 30n * ONE, credits: 12n * ONE };

/** Each trader was brought by the one before, so a ring's referrals stay in the ring. */
export const REFERRERS = new Map(
  Array.from({ length: 20 }, (_, number) => [`trader${number + 1}`, `trader${number}`]),
);

export function rewardJobs({ ledger, now }: TreasuryParts, tables: Tables): Job[] {
  async function sample(): Promise<void> {
    const number = Math.floor(now() / 2_000);
    const rewarded = tables.all(budgets).filter(({ dailyReward }) => dailyReward > 0n);
    await Promise.all(rewarded.map(({ _id }) => takeSample(ledger, LIMITS, _id, number)));
  }

  async function pay(): Promise<void> {
    const from = tables.durable(referralTerms, CURRENT)?.countedTo;
    const lines = tables
      .all(transactions)
      .filter(({ _id }) => from !== undefined && _id > from && tables.durable(transactions, _id));
    const last = lines.at(-1);
    if (from && last) {
      await ledger.submit(creditReferrers(from, last._id, referredFees(lines, REFERRERS)));
    }
    const due = tables.all(earnings).filter(({ dueAt }) => dueAt !== null && dueAt <= now());
    await Promise.all(due.map((row) => ledger.submit(payEarnings(row, LIMITS))));
  }

  return [
    { name: 'reward-samples', everyMs: 1_500, run: sample },
    { name: 'reward-payments', everyMs: 4_000, run: pay },
  ];
}
