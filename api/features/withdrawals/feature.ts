import type { Deps, Feature } from '../deps.ts';
import { addressRoutes } from './addresses.ts';
import { holdsJob } from './holds/job.ts';
import { withdrawalRoutes } from './routes.ts';

/** Asking for money, and the limits and holds on that. The treasury pays it. */
export function withdrawalsFeature(deps: Deps): Feature {
  return { routes: [...withdrawalRoutes(deps), ...addressRoutes(deps)], jobs: [holdsJob(deps)] };
}
