import type { Job } from '../../platform/async/jobs.ts';
import type { Deps } from '../deps.ts';
import { changesJob } from './ledger/changes.ts';
import { endedOrdersJob } from './ledger/orders.ts';
import { proposalsJob } from './ledger/proposals.ts';
import { statementsJob } from './ledger/statements.ts';

/** These make notices of what the ledger records. */
export function ledgerJobs(deps: Deps): Job[] {
  return [statementsJob(deps), proposalsJob(deps), changesJob(deps), endedOrdersJob(deps)];
}
