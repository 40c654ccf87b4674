export {
  asOperator,
  logAction,
  operatorActions,
  type OperatorAction,
  type OperatorActionRow,
} from './actions.ts';
export {
  controlRows,
  controls,
  EVERYONE,
  hasStake,
  isStopped,
  requireMayTrade,
  setStopped,
  suspendedAccounts,
  tradingBar,
} from './controls.ts';
