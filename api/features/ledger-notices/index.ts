// What the ledger's tables say that an account would want to hear: fills, payouts, transfers and
// proposed results.
import type { Deps, Feature } from '../deps.ts';
import { proposalsJob } from './proposals.ts';
import { statementsJob } from './statements.ts';
import { withdrawalsJob } from './transfers.ts';

export function ledgerNotices(deps: Deps): Feature {
  const withdrawals = withdrawalsJob(deps);
  return { jobs: [statementsJob(deps, withdrawals.nudge), withdrawals, proposalsJob(deps)] };
}
