export {
  abandonClosing,
  beginClosing,
  closureRefusal,
  dueForErasure,
  isClosed,
  isStillClosing,
  markClosed,
  scheduleErasure,
} from './closure.ts';
export { controlsFeature } from './feature.ts';
export { freeze, FREEZE_ROW, freezeIn, imposeFreeze, liftFreeze, readFreeze } from './freeze.ts';
export { setMarketHalted, setTradingHalted } from './halts.ts';
export { asOperator, logAction, recordAction } from './operator-log.ts';
export {
  addWithdrawOnly,
  atStake,
  countDeposit,
  ownControl,
  ownLimitsEnd,
  takeWithdrawOnly,
} from './own-limits/rules.ts';
export { addToRollingTotal, totalSince, type RollingTotal } from './rolling-total.ts';
export { readOwnLimits } from './routes.ts';
export { setSuspended } from './suspension.ts';
export {
  controls,
  EVERYONE,
  operatorActions,
  type ControlRow,
  type Freeze,
  type OperatorActionRow,
} from './tables.ts';
export {
  controlRows,
  hasStake,
  isStopped,
  readExcludedUntil,
  readTradingStatus,
  recordOngoingInterruptions,
  requireMayTrade,
  suspendedAccounts,
  tradingRefusal,
  tradingStatusOf,
} from './trading-controls.ts';
export { beat, clockJobs, isAnyServerUp, resumeClock } from './uptime/heartbeat.ts';
export { requireRightClock } from './uptime/witnesses.ts';
export {
  heldAccounts,
  holdWithdrawals,
  readWithdrawalHold,
  releaseWithdrawals,
  withdrawalHoldIn,
} from './withdrawal-hold.ts';
