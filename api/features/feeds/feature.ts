import type { Deps, Feature } from '../deps.ts';
import { gameRoutes } from './routes.ts';
import { scoresConsoleRoutes } from './scores/console.ts';
import { SportsSync } from './scores/sync.ts';

/** Markets that open and settle from outside sources. So far there is one, the scores feed. */
export function feedsFeature(deps: Deps): Feature {
  const sync = new SportsSync(deps);
  return {
    routes: [...gameRoutes(deps), ...scoresConsoleRoutes(deps, sync)],
    jobs: [sync.job],
  };
}
