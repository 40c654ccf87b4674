export {
  awaitColdWallet,
  completeWithdrawal,
  PAYOUT_JOB,
  PAYOUT_MEMO,
  refundWithdrawal,
  reserveWithdrawal,
  storeAttempt,
} from './commands.ts';
export { withdrawalsFeature } from './feature.ts';
export { awaitingApproval, listHeldWithdrawals, ruleOnWithdrawal } from './holds/holds.ts';
export { approveOwnWithdrawal, ownHeldWithdrawals } from './holds/own.ts';
export { readQueue } from './queues.ts';
export { getWithdrawal, listWithdrawals, presentWithdrawal, withdrawToHost } from './requests.ts';
export {
  healthRows,
  PAYABLE,
  setAsideFor,
  unknownPayouts,
  withdrawals,
  type Attempt,
  type TreasuryHealth,
  type WithdrawalRow,
} from './tables.ts';
export {
  delayExplainer,
  delayReasonIn,
  freezeChecker,
  isWithin,
  lastHealth,
  readHealth,
  RECENT_MS,
  TREASURY_JOB,
  troubleIn,
} from './treasury-health.ts';
export { recordOutflow } from './unknown-payouts/record.ts';
export {
  countUnsettledPayouts,
  listUnknownPayouts,
  settleUnknownPayout,
  type UnknownPayoutPayer,
} from './unknown-payouts/settle.ts';
