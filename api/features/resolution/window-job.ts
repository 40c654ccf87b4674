import { countedProposal, marketCommand, markets, transitions } from '../../exchange/index.ts';
import { interruptions, readTimeline } from '../../ledger/index.ts';
import type { Job } from '../../platform/async/jobs.ts';
import type { Deps } from '../deps.ts';

const WINDOWS_JOB = 'count-windows';
const MARKETS_AT_ONCE = 250;

/** Commands count for themselves. This keeps the deadlines that people read true as well. */
export function windowsJob(deps: Deps): Job {
  const { db, ledger } = deps;
  ledger.onBatch(({ changes }) => {
    if (changes.some(({ table }) => table === interruptions.name)) deps.wake(WINDOWS_JOB);
  });

  const count = (marketId: string): Promise<null> =>
    ledger.submit(
      marketCommand('count_window', marketId, (market) => {
        transitions.countWindow(market);
        return undefined;
      }),
    );

  return {
    name: WINDOWS_JOB,
    everyMs: 5_000,
    async run() {
      const timeline = await readTimeline(deps);
      const open = await markets
        .model(db)
        .find({ status: { $in: ['proposed', 'disputed'] } }, 'status proposal halted')
        .lean();
      const stale = open.filter((row) => countedProposal(row, timeline) !== row.proposal);
      while (stale.length > 0) {
        await Promise.all(stale.splice(0, MARKETS_AT_ONCE).map(({ _id }) => count(_id)));
      }
    },
  };
}
