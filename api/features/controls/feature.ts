import type { Deps, Feature } from '../deps.ts';
import { cancelBarredOrdersJob } from './barred-orders.ts';
import { restrictionsJob } from './notices.ts';
import { ownLimitRoutes } from './routes.ts';

/** What stops trading: halts, freezes, suspensions, and the limits that traders set themselves. */
export function controlsFeature(deps: Deps): Feature {
  return {
    routes: ownLimitRoutes(deps),
    jobs: [cancelBarredOrdersJob(deps), restrictionsJob(deps)],
  };
}
