import type { Deps, Feature } from '../deps.ts';
import { marketRoutes } from './routes.ts';
import { watchlistRoutes } from './watchlist.ts';

/** Creating, finding, showing and watching markets. */
export function marketsFeature(deps: Deps): Feature {
  return { routes: [...marketRoutes(deps), ...watchlistRoutes(deps)] };
}
