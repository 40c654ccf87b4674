import { route, type Route } from '../../../http/route.ts';
import { commentEndpoints as endpoints } from '../../../shared/endpoints/comments.ts';
import type { CommentView } from '../../../shared/views.ts';
import type { Deps } from '../../deps.ts';
import { countComments } from './counts.ts';
import { like, unlike } from './likes.ts';
import { presenterFor } from './present.ts';
import type { CommentRow } from './tables.ts';
import { deleteComment, firstOfThread, listComments, postComment } from './threads.ts';

export function commentRoutes(deps: Deps): Route[] {
  const { db } = deps;
  const presentOne = async (comment: CommentRow, readerId?: string): Promise<CommentView> =>
    (await presenterFor(db, comment.marketId, [comment], readerId))(comment);

  return [
    route(endpoints.listComments, async ({ user, input }) => {
      const { items, nextCursor } = await listComments(db, input);
      const present = await presenterFor(db, input.marketId, items, user?.id);
      return { items: items.map(present), nextCursor };
    }),

    route(endpoints.countComments, async ({ input }) => ({
      count: await countComments(db, input.marketId),
    })),

    route(endpoints.getThread, async ({ user, input }) =>
      presentOne(await firstOfThread(db, input.marketId, input.commentId), user?.id),
    ),

    route(endpoints.postComment, async ({ user, input }) =>
      presentOne(await postComment(deps, user.id, input)),
    ),

    route(endpoints.deleteComment, async ({ user, input }) => {
      await deleteComment(deps, user.id, input);
      return null;
    }),

    route(endpoints.likeComment, async ({ user, input }) => {
      await like(db, user.id, input);
      return null;
    }),

    route(endpoints.unlikeComment, async ({ user, input }) => {
      await unlike(db, user.id, input.commentId);
      return null;
    }),
  ];
}
