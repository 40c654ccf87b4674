import type { Deps, Feature } from '../deps.ts';
import { treasuryJob } from './alerts.ts';
import { payoutJob } from './payouts/job.ts';
import { reconciliationJob } from './reconciliation.ts';
import { withRecords } from './records.ts';
import { chainRoutes } from './routes.ts';
import { retryUnreadJob, Watcher } from './watcher.ts';

/** Watches the treasury on chain, pays withdrawals from it, and reconciles it with the books. */
export function treasuryFeature(deps: Deps): Feature {
  const parts = withRecords(deps);
  const watcher = new Watcher(parts);
  return {
    routes: chainRoutes(deps),
    jobs: [
      watcher.job(),
      retryUnreadJob(parts),
      reconciliationJob(parts, watcher),
      payoutJob(parts),
      treasuryJob(deps),
    ],
  };
}
