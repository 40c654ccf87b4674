export { assignSuspense, listSuspense, sumDust, suspenseWorthALook } from './assignment.ts';
export type { BetSubject } from './bets.ts';
export {
  arrivalOf,
  creditArrival,
  creditTransfer,
  spendFromSuspense,
  type MoneyDeps,
} from './commands.ts';
export { depositsFeature } from './feature.ts';
export { depositRecordsIn, type DepositRecords } from './records.ts';
export { answerTransferBet, requireCluster } from './routes.ts';
export { deposits } from './tables.ts';
