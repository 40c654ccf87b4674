export { assignSuspense, listSuspense, sumDust, suspenseWorthALook } from './assignment.ts';
export type { BetSubject } from './bets.ts';
export {
  creditDeposit,
  creditTransaction,
  creditTransfer,
  spendFromSuspense,
  type MoneyDeps,
} from './commands.ts';
export { depositsFeature } from './feature.ts';
export { depositRecordsIn, type DepositRecords } from './records.ts';
export { answerTransferBet, requireCluster } from './routes.ts';
export { depositIdOf, deposits } from './tables.ts';
