import { route, type Route } from '../../../http/route.ts';
import { commentEndpoints as endpoints } from '../../../shared/endpoints/comments.ts';
import type { Deps } from '../../deps.ts';
import { presenterFor } from './present.ts';
import { countComments, deleteComment, listComments, postComment } from './threads.ts';

export function commentRoutes(deps: Deps): Route[] {
  return [
    route(endpoints.listComments, async ({ input }) => {
      const { items, nextCursor } = await listComments(deps.db, input);
      const present = await presenterFor(deps.db, input.marketId, items);
      return { items: items.map(present), nextCursor };
    }),

    route(endpoints.countComments, async ({ input }) => ({
      count: await countComments(deps.db, input.marketId),
    })),

    route(endpoints.postComment, async ({ user, input }) => {
      const comment = await postComment(deps, user.id, input);
      const present = await presenterFor(deps.db, input.marketId, [comment]);
      return present(comment);
    }),

    route(endpoints.deleteComment, async ({ user, input }) => {
      await deleteComment(deps, user.id, input);
      return null;
    }),
  ];
}
