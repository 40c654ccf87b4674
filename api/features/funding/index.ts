import type { Deps, Feature } from '../deps.ts';
import { holdsJob } from './hold-job.ts';
import { payoutJob } from './payouts.ts';
import { withRecords } from './records.ts';
import { chainRoutes, moneyRoutes } from './routes.ts';
import { suspenseJob } from './suspense.ts';
import { watcherJobs } from './watcher.ts';

export { assignSuspense, countSuspense, listSuspense } from './assignment.ts';
export { auditFunding } from './audit.ts';
export type { BetSubject } from './bets.ts';
export { creditTransfer } from './deposits.ts';
export { catchUpWithChain, countUnread, hasPendingWithdrawals, hasReadUpTo } from './catch-up.ts';
export { countAwaitingOperator, listHeldWithdrawals, ruleOnWithdrawal } from './holds.ts';
export { readReserves, readReservesWith, type Reserves } from './reserves.ts';
export { answerTransferBet } from './routes.ts';
export {
  countUnsettledStrays,
  listStrays,
  settleStray,
  type StrayPayer,
} from './stray-settlement.ts';
export { countStuckWithdrawals, listPendingWithdrawals, retryWithdrawal } from './stuck.ts';
export { readTreasury } from './treasury.ts';
export { onBehalfOfAccount, onBehalfOfCaller } from './visitors.ts';

export function funding(deps: Deps): Feature {
  const parts = withRecords(deps);
  return {
    routes: [...chainRoutes(deps), ...moneyRoutes(deps)],
    jobs: [...watcherJobs(parts), suspenseJob(parts), payoutJob(parts), holdsJob(deps)],
  };
}
