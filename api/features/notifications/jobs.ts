import type { Job } from '../../platform/async/jobs.ts';
import type { Deps } from '../deps.ts';
import { changesJob, clearingsJob } from './ledger/changes.ts';
import { proposalsJob } from './ledger/proposals.ts';
import { statementsJob } from './ledger/statements.ts';

/** These make notices of what the ledger records: fills, payouts, transfers, proposals and changes. */
export function ledgerJobs(deps: Deps): Job[] {
  return [statementsJob(deps), proposalsJob(deps), changesJob(deps), clearingsJob(deps)];
}
