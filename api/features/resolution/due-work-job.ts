import { markets } from '../../exchange/index.ts';
import type { Job } from '../../platform/async/jobs.ts';
import type { Deps } from '../deps.ts';
import { tendMarket } from './commands.ts';

export const DUE_WORK_JOB = 'market-upkeep';

const MARKETS_AT_ONCE = 20;

/** Each market's row says when it is next due, so the work goes on after a crash. */
export function dueWorkJob({ db, ledger, now }: Deps): Job {
  return {
    name: DUE_WORK_JOB,
    everyMs: 500,
    async run(stopping) {
      while (!stopping.aborted) {
        const due = await markets
          .model(db)
          .find({ dueAt: { $lte: now() } })
          // The latest first, so that a long payout, due since time 0, holds up no expiry.
          .sort({ dueAt: -1 })
          .limit(MARKETS_AT_ONCE)
          .lean();
        if (due.length === 0) return;
        await Promise.all(due.map((market) => ledger.submit(tendMarket(market))));
      }
    },
  };
}
