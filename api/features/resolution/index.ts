import type { Deps, Feature } from '../deps.ts';
import { resolutionRoutes } from './routes.ts';
import { upkeepJob } from './upkeep.ts';
import { windowsJob } from './window-job.ts';

export { disputes, presentDisputes } from './disputes.ts';

export function resolution(deps: Deps): Feature {
  return { routes: resolutionRoutes(deps), jobs: [upkeepJob(deps), windowsJob(deps)] };
}
