import type { Deps, Feature } from '../deps.ts';
import { openApiRoutes } from './openapi/routes.ts';
import { readinessRoutes } from './readiness.ts';
import { siteRoutes } from './routes.ts';

/** What a host and a program ask of the site itself. `leaving` is aborted at shutdown. */
export function siteFeature(deps: Deps, leaving: AbortSignal): Feature {
  return {
    routes: [...siteRoutes(deps), ...readinessRoutes(deps, leaving), ...openApiRoutes(deps)],
  };
}
