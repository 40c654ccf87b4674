import type { Deps, Feature } from '../deps.ts';
import { digestJob } from './digest/job.ts';
import { digestRoutes } from './digest/routes.ts';
import { homeRoutes } from './routes.ts';

/** What home opens on, and the digest that tells the same to those who ask for it. */
export function homeFeature(deps: Deps): Feature {
  return { routes: [...homeRoutes(deps), ...digestRoutes(deps)], jobs: [digestJob(deps)] };
}
