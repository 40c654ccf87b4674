import type { Deps, Feature } from '../deps.ts';
import { samplesJob } from './makers/samples-job.ts';
import { paymentsJob } from './payments-job.ts';
import { rewardRoutes } from './routes.ts';

/** What the house pays to makers for resting orders, and to traders for bringing others. */
export function rewardsFeature(deps: Deps): Feature {
  return { routes: rewardRoutes(deps), jobs: [samplesJob(deps), paymentsJob(deps)] };
}
