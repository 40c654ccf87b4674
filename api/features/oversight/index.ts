export {
  asOperator,
  operatorActions,
  type OperatorAction,
  type OperatorActionRow,
} from './actions.ts';
export {
  controlRows,
  controls,
  EVERYONE,
  isStopped,
  requireMayTrade,
  tradingBar,
} from './controls.ts';
