import type { Deps, Feature } from '../deps.ts';
import { announcementJob } from './announcement.ts';
import { restoreRoutes } from './routes.ts';

export { countUnderReview } from './review.ts';
export { secureRestoredCopy } from './secure.ts';

export function afterRestore(deps: Deps): Feature {
  return { routes: restoreRoutes(deps), jobs: [announcementJob(deps)] };
}
