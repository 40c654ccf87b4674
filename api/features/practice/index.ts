import type { Deps, Feature } from '../deps.ts';
import { faucetRoutes } from './faucet.ts';

export { seedDemo } from './demo/seed.ts';

export function practice(deps: Deps): Feature {
  return { routes: faucetRoutes(deps) };
}
