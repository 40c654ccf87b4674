import type { Deps, Feature } from '../deps.ts';
import { mailWatchJob } from './mail-watch.ts';
import { accountRoutes, walletRoutes } from './routes.ts';
import { securityRoutes } from './security-routes.ts';

export { emailsOf } from './addresses.ts';
export { alertOperators, alertOwner, inUtc } from './alerts.ts';
export { requireCode } from './codes.ts';
export { ownersAfter, removeAllOperators } from './everyone.ts';
export { demoteOperator } from './operators.ts';
export { requirePassword } from './passwords.ts';
export { ensureDemoUser, ensureHouseUser, HOUSE_ID } from './profile.ts';
export { removeTwoFactor } from './two-factor.ts';
export {
  findUserByDepositReference,
  findUserByHandle,
  findUserByEmail,
  findUserByProvenWallet,
  getUser,
  isOperator,
  makeOperator,
  optedOutAccounts,
  publicProfiles,
  searchUsers,
  type PublicProfile,
  type User,
} from './users.ts';
export { walletWaitEnd } from './wallet-wait.ts';
export { findProvenWallets, hasProvenWallet, HOLDS_JOB } from './wallets.ts';

export function accounts(deps: Deps): Feature {
  return {
    routes: [...accountRoutes(deps), ...walletRoutes(deps), ...securityRoutes(deps)],
    jobs: [...deps.mail.jobs, mailWatchJob(deps)],
  };
}
