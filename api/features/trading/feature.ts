import type { Deps, Feature } from '../deps.ts';
import { breakerJobs } from './breaker.ts';
import { deadManJob } from './dead-man.ts';
import { programRoutes } from './programs.ts';
import { orderRoutes } from './routes.ts';
import { firingsJob } from './stops/notices.ts';
import { stopRoutes } from './stops/routes.ts';
import { StopWatcher } from './stops/watcher.ts';

/** Quotes, orders and stops. */
export function tradingFeature(deps: Deps): Feature {
  return {
    routes: [...orderRoutes(deps), ...programRoutes(deps), ...stopRoutes(deps)],
    jobs: [deadManJob(deps), ...breakerJobs(deps), new StopWatcher(deps), firingsJob(deps)],
  };
}
