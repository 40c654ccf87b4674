export { RewardsPage } from './lazy.ts';
