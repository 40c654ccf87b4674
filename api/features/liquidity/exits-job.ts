import { leavesAt, markets } from '../../exchange/index.ts';
import type { Job } from '../../platform/async/jobs.ts';
import type { Deps } from '../deps.ts';
import { endNotice } from './commands.ts';

const NOTICE_END = 'provisions.notice.endsAt';

/** Takes out the provisions whose notice is over, or whose market has closed. */
export function exitsJob({ db, ledger, now, settings }: Deps): Job {
  return {
    name: 'liquidity-exits',
    everyMs: 1_000,
    async run(stopping) {
      const time = now();
      const due = await markets
        .model(db)
        .find({
          [NOTICE_END]: { $gt: 0 },
          $or: [{ [NOTICE_END]: { $lte: time } }, { status: 'closed', halted: false }],
        })
        .hint({ [NOTICE_END]: 1 })
        .lean();
      for (const market of due) {
        for (const { providerId, notice } of market.provisions ?? []) {
          if (stopping.aborted) return;
          if (!notice || leavesAt(market, notice) > time) continue;
          await ledger.submit(
            endNotice(market._id, providerId, settings.liquidityNoticeSeconds * 1_000),
          );
        }
      }
    },
  };
}
