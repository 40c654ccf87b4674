import type { Deps, Feature } from '../deps.ts';
import { demoDriftJob } from './demo/drift.ts';
import { demoGamesJob } from './demo/games.ts';
import { demoPricesJob } from './demo/prices.ts';
import { faucetRoutes } from './routes.ts';

export function practiceFeature(deps: Deps): Feature {
  return {
    routes: faucetRoutes(deps),
    jobs: [demoGamesJob(deps), demoPricesJob(deps), demoDriftJob(deps)],
  };
}
