import { route, type Route } from '../../../http/route.ts';
import { restoreEndpoints as endpoints } from '../../../shared/endpoints/restore.ts';
import type { Deps } from '../../deps.ts';
import { listUnderReview, resumeReviewed } from './review.ts';

export function restoreRoutes(deps: Deps): Route[] {
  return [
    route(endpoints.listUnderReview, ({ input }) => listUnderReview(deps, input)),
    route(endpoints.resumeReviewed, async ({ user, input }) => ({
      resumed: await deps.ledger.submit(resumeReviewed(user.id, input)),
    })),
  ];
}
