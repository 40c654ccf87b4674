import type { Job } from '../../platform/async/jobs.ts';
import type { Deps } from '../deps.ts';
import { payEarnings } from './earnings.ts';
import { countFees } from './referrals/fees.ts';
import { earnings } from './tables.ts';

const PAYMENTS_AT_ONCE = 100;

/** Counts the fees that referrers share in, and then pays whoever has waited longest. */
export function paymentsJob(deps: Deps): Job {
  const { db, ledger, now, settings } = deps;
  return {
    name: 'reward-payments',
    everyMs: 30_000,
    async run(stopping) {
      await countFees(deps, stopping);
      for (let more = true; more && !stopping.aborted;) {
        const due = await earnings
          .model(db)
          .find({ dueAt: { $lte: now() } })
          .sort('dueAt')
          .limit(PAYMENTS_AT_ONCE)
          .lean();
        const settled = await Promise.all(
          due.map((row) => ledger.submit(payEarnings(row, settings.houseLimits))),
        );
        more = due.length === PAYMENTS_AT_ONCE && settled.every(Boolean);
      }
    },
  };
}
