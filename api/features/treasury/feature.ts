import type { Deps, Feature } from '../deps.ts';
import { otherTokensJob } from './addresses/other-tokens.ts';
import { sweepJob } from './addresses/sweeps.ts';
import { allAddressesJob, expectedAddressesJob } from './addresses/watcher.ts';
import { treasuryJob } from './alerts.ts';
import { coldWalletJob } from './cold/job.ts';
import { payoutJob } from './payouts/job.ts';
import { reconciliationJob } from './reconciliation.ts';
import { withRecords } from './records.ts';
import { chainRoutes } from './routes.ts';
import { retryUnreadJob, Watcher } from './watcher.ts';

/** Watches Hunch's wallets, moves money between and out of them, and reconciles them with the books. */
export function treasuryFeature(deps: Deps): Feature {
  const parts = withRecords(deps);
  const watcher = new Watcher(parts);
  return {
    routes: chainRoutes(deps),
    jobs: [
      watcher.job(),
      retryUnreadJob(parts),
      reconciliationJob(parts, watcher),
      expectedAddressesJob(parts),
      allAddressesJob(parts),
      otherTokensJob(deps),
      sweepJob(parts),
      coldWalletJob(parts),
      payoutJob(parts),
      treasuryJob(deps),
    ],
  };
}
