import type { Deps, Feature } from '../deps.ts';
import { dueWorkJob } from './due-work-job.ts';
import { resolutionRoutes } from './routes.ts';
import { windowsJob } from './window-job.ts';

export function resolutionFeature(deps: Deps): Feature {
  return { routes: resolutionRoutes(deps), jobs: [dueWorkJob(deps), windowsJob(deps)] };
}
