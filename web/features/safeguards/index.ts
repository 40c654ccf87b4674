export { CancelWithdrawal, HeldWithdrawals, waitsFor } from './HeldWithdrawals.tsx';
export {
  bettableCash,
  obstacleTo,
  ObstacleNotice,
  WithdrawOnlyNotice,
  type Obstacle,
} from './limits.tsx';
