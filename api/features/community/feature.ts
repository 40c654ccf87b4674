import type { Deps, Feature } from '../deps.ts';
import { accuracy } from './accuracy/feature.ts';
import { commentRoutes } from './comments/routes.ts';
import { leaderboard } from './leaderboard/feature.ts';
import { peopleRoutes } from './people/routes.ts';

/** Comments, follows, the leaderboard and the record of accuracy. */
export function communityFeature(deps: Deps): Feature {
  const parts = [leaderboard(deps), accuracy(deps)];
  return {
    routes: [
      ...commentRoutes(deps),
      ...peopleRoutes(deps),
      ...parts.flatMap(({ routes = [] }) => routes),
    ],
    jobs: parts.flatMap(({ jobs = [] }) => jobs),
  };
}
