import type { Deps, Feature } from '../deps.ts';
import { portfolioRoutes } from './routes.ts';

/** A trader's positions, statement and export. */
export function portfolioFeature(deps: Deps): Feature {
  return { routes: portfolioRoutes(deps) };
}
