import type { Deps, Feature } from '../deps.ts';
import { exitsJob } from './exits-job.ts';
import { liquidityRoutes } from './routes.ts';

/** Adding to a market's pool, and leaving it. */
export function liquidityFeature(deps: Deps): Feature {
  return { routes: liquidityRoutes(deps), jobs: [exitsJob(deps)] };
}
