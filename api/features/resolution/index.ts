import type { Deps, Feature } from '../deps.ts';
import { resolutionRoutes } from './routes.ts';
import { upkeepJob } from './upkeep.ts';
import { windowsJob } from './window-job.ts';

export { disputes, presentDisputes } from './disputes.ts';
export { endReview, holdForReview, setHalted } from './halts.ts';
export { moveEndDate, propose } from './lifecycle.ts';
export { restartWindow } from './window.ts';

export function resolution(deps: Deps): Feature {
  return { routes: resolutionRoutes(deps), jobs: [upkeepJob(deps), windowsJob(deps)] };
}
