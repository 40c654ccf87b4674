import type { Job } from '../../platform/async/jobs.ts';
import type { NotificationDeps } from './deps.ts';
import { proposalsJob } from './ledger/proposals.ts';
import { statementsJob } from './ledger/statements.ts';

/** These make notices of what the ledger records: fills, payouts, transfers and proposed results. */
export function ledgerJobs(deps: NotificationDeps): Job[] {
  return [statementsJob(deps), proposalsJob(deps)];
}
