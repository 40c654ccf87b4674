import type { Deps, Feature } from '../deps.ts';
import { accountRoutes, walletRoutes } from './routes.ts';

export { requirePassword } from './passwords.ts';
export { ensureDemoUser } from './profile.ts';
export {
  findUserByDepositReference,
  findUserByProvenWallet,
  getUser,
  isOperator,
  makeOperator,
  publicProfiles,
  type PublicProfile,
  type User,
} from './users.ts';
export { hasProvenWallet } from './wallets.ts';

export function accounts(deps: Deps): Feature {
  return { routes: [...accountRoutes(deps), ...walletRoutes(deps)] };
}
