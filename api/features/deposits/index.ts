export {
  assignSuspense,
  listSuspense,
  presentSuspense,
  sumDust,
  suspenseWorthALook,
} from './assignment.ts';
export type { BetSubject } from './bets.ts';
export {
  creditDeposit,
  creditTransaction,
  creditTransfer,
  spendFromSuspense,
  type MoneyDeps,
} from './commands.ts';
export { depositsFeature } from './feature.ts';
export { depositRecordsIn, depositsOf, type DepositRecords } from './records.ts';
export { answerTransferBet, requireCluster } from './routes.ts';
export { depositIdOf, deposits, type DepositRow } from './tables.ts';
