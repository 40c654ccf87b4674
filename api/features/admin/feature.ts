import type { Deps, Feature } from '../deps.ts';
import { moderationRoutes } from './moderation/routes.ts';
import { queuesJob } from './queues/job.ts';
import { announcementJob } from './restore/announcement.ts';
import { restoreRoutes } from './restore/routes.ts';
import { consoleRoutes } from './routes.ts';
import { supportRoutes } from './support/routes.ts';

/** The operator's console, moderation, the support desk, and the review after a restore. */
export function adminFeature(deps: Deps): Feature {
  return {
    routes: [
      ...consoleRoutes(deps),
      ...moderationRoutes(deps),
      ...supportRoutes(deps),
      ...restoreRoutes(deps),
    ],
    jobs: [announcementJob(deps), queuesJob(deps)],
  };
}
