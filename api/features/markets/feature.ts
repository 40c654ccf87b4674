import type { Deps, Feature } from '../deps.ts';
import { categoryRoutes } from './categories/routes.ts';
import { importRoutes } from './import/routes.ts';
import { pinRoutes } from './pins.ts';
import { recurringJob } from './recurring/job.ts';
import { recurringRoutes } from './recurring/routes.ts';
import { marketRoutes } from './routes.ts';
import { searchRoutes } from './search/routes.ts';
import { tagRoutes } from './tags.ts';
import { watchlistRoutes } from './watchlist.ts';

/** Creating, finding, showing and watching markets. */
export function marketsFeature(deps: Deps): Feature {
  const parts = [
    marketRoutes,
    searchRoutes,
    categoryRoutes,
    tagRoutes,
    pinRoutes,
    importRoutes,
    recurringRoutes,
    watchlistRoutes,
  ];
  return { routes: parts.flatMap((routesOf) => routesOf(deps)), jobs: [recurringJob(deps)] };
}
