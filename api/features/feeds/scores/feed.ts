import type { Feed } from '../feed.ts';
import { gameRoutes } from '../routes.ts';
import { scoresConsoleRoutes } from './console.ts';
import { crestsJob } from './crests/job.ts';
import { marketsOfRejectedResults } from './rejected.ts';
import { SportsSync } from './sync.ts';

export const scoresFeed: Feed = {
  start(deps) {
    const sync = new SportsSync(deps);
    return {
      routes: [...gameRoutes(deps), ...scoresConsoleRoutes(deps, sync)],
      jobs: [sync.job, crestsJob(deps)],
    };
  },
  leftToOperators: marketsOfRejectedResults,
};
