export {
  asOperator,
  logAction,
  operatorActions,
  recordAction,
  type OperatorActionRow,
} from './actions.ts';
export {
  controlRows,
  controls,
  EVERYONE,
  hasStake,
  isStopped,
  readTradingStatus,
  recordStandingStops,
  requireMayTrade,
  setStopped,
  suspendedAccounts,
  tradingBar,
  type DepositLimit,
  tradingStatusOf,
  type Freeze,
} from './controls.ts';
export { freeze, FREEZE_ROW, freezeIn, imposeFreeze, liftFreeze, readFreeze } from './freeze.ts';
export {
  addWithdrawOnly,
  atStake,
  countDeposit,
  limitsInForce,
  ownControl,
  roomUnder,
  takeWithdrawOnly,
} from './own-limits.ts';
export { addToTally, totalSince, type Tally } from './tally.ts';
