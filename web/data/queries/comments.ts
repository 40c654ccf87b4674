import { useMutation, type UseMutationResult, type UseQueryResult } from '@tanstack/react-query';
import type { CommentView } from '#shared/views';
import { api } from '../api/client.ts';
import { definePagedQuery, defineQuery } from '../cache/defineQuery.ts';
import { refetch } from '../cache/refresh.ts';
import { useData } from '../cache/useData.ts';

const PAGE_SIZE = 20;
/** Comments are not sent live. */
const STALE_MS = 15_000;

/** A market's comments, or the replies to one. */
export const commentsQuery = definePagedQuery<CommentView, { marketId: string; parentId?: string }>(
  {
    scope: 'public',
    key: ({ marketId, parentId }) => ['in-market', marketId, 'comments', parentId ?? null],
    fetchPage: (params, cursor, request) =>
      api.page(
        'GET /api/markets/:marketId/comments',
        { ...params, cursor, limit: PAGE_SIZE },
        request,
      ),
    staleTime: STALE_MS,
    offline: { hasFigures: false },
  },
);

const commentCountQuery = defineQuery({
  scope: 'public',
  key: ({ marketId }: { marketId: string }) => ['in-market', marketId, 'comments', 'count'],
  fetch: (params) => api.call('GET /api/markets/:marketId/comments/count', params),
  staleTime: STALE_MS,
  offline: { hasFigures: false },
});

export function useCommentCount(marketId: string): UseQueryResult<number> {
  return useData(commentCountQuery, { marketId }, { select: ({ count }) => count });
}

/** A write stays pending until this is done, so that its form clears as its result appears. */
function reloadComments(marketId: string): Promise<unknown> {
  return Promise.all([
    refetch(commentsQuery, { marketId }),
    refetch(commentCountQuery, { marketId }),
  ]);
}

export function usePostComment(
  marketId: string,
): UseMutationResult<CommentView, Error, { body: string; parentId?: string }> {
  return useMutation({
    mutationFn: (comment) =>
      api.call('POST /api/markets/:marketId/comments', { marketId, ...comment }),
    onSuccess: () => reloadComments(marketId),
  });
}

/** An operator gives a reason for deleting someone else's comment. */
export function useDeleteComment(
  marketId: string,
): UseMutationResult<null, Error, { commentId: string; reason?: string }> {
  return useMutation({
    mutationFn: (deletion) =>
      api.call('DELETE /api/markets/:marketId/comments/:commentId', { marketId, ...deletion }),
    onSuccess: () => reloadComments(marketId),
  });
}
