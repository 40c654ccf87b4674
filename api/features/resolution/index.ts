import type { Deps, Feature } from '../deps.ts';
import { resolutionRoutes } from './routes.ts';
import { upkeepJob } from './upkeep.ts';

export { disputes, presentDisputes } from './disputes.ts';
export { moveEndDate, propose } from './lifecycle.ts';

export function resolution(deps: Deps): Feature {
  return { routes: resolutionRoutes(deps), jobs: [upkeepJob(deps)] };
}
