import type { Deps, Feature } from '../deps.ts';
import { holdsJob } from './hold-job.ts';
import { payoutJob } from './payouts.ts';
import { reconciliationJob } from './reconciliation.ts';
import { withRecords } from './records.ts';
import { chainRoutes, moneyRoutes } from './routes.ts';
import { suspenseJob } from './suspense.ts';
import { treasuryJob } from './treasury-alerts.ts';
import { retryUnreadJob, Watcher } from './watcher.ts';

export { assignSuspense, countSuspense, sumDust, listSuspense } from './assignment.ts';
export { auditFunding } from './audit.ts';
export type { BetSubject } from './bets.ts';
export { creditTransfer } from './deposits.ts';
export {
  catchUpWithChain,
  countUnread,
  hasPendingWithdrawals,
  hasReadUpTo,
  readUnknownOutflow,
} from './catch-up.ts';
export { decidePayout } from './doubtful-payouts.ts';
export { countAwaitingOperator, listHeldWithdrawals, ruleOnWithdrawal } from './holds.ts';
export { readReserves, readReservesWith, type Reserves } from './reserves.ts';
export { answerTransferBet } from './routes.ts';
export {
  countUnsettledStrays,
  listStrays,
  settleStray,
  type StrayPayer,
} from './stray-settlement.ts';
export {
  countStuckWithdrawals,
  listPendingWithdrawals,
  oldestStuckWithdrawal,
  retryWithdrawal,
} from './stuck.ts';
export { lastingSurplusSince, SURPLUS_ADVICE } from './surplus.ts';
export { readTreasury } from './treasury.ts';
export { lastHealth, type TreasuryHealth } from './treasury-health.ts';
export { onBehalfOfAccount, onBehalfOfCaller } from './visitors.ts';
export { RECONCILE_JOB } from './watcher.ts';

export function funding(deps: Deps): Feature {
  const parts = withRecords(deps);
  const watcher = new Watcher(parts);
  return {
    routes: [...chainRoutes(deps), ...moneyRoutes(deps)],
    jobs: [
      watcher.job(),
      retryUnreadJob(parts),
      reconciliationJob(parts, watcher),
      suspenseJob(parts),
      payoutJob(parts),
      holdsJob(deps),
      treasuryJob(deps),
    ],
  };
}
