import { useMutation, type UseMutationResult, type UseQueryResult } from '@tanstack/react-query';
import type { CommentSort } from '#shared/community';
import type { CommentView } from '#shared/views';
import { api } from '../api/client.ts';
import { definePagedQuery, defineQuery } from '../cache/defineQuery.ts';
import { refetch, refresh } from '../cache/refresh.ts';
import { useData } from '../cache/useData.ts';

const PAGE_SIZE = 20;
/** Likes are not sent live. */
const STALE_MS = 15_000;

interface Listing {
  marketId: string;
  parentId?: string;
  sort?: CommentSort;
}

/** A market's comments, or the replies to one. They say what the reader has liked and muted. */
export const commentsQuery = definePagedQuery<CommentView, Listing>({
  scope: 'viewer',
  key: ['comments'],
  fetchPage: (params, cursor, request) =>
    api.page(
      'GET /api/markets/:marketId/comments',
      { ...params, cursor, limit: PAGE_SIZE },
      request,
    ),
  staleTime: STALE_MS,
  live: { comments_updated: 'refresh' },
  offline: { hasFigures: false },
});

export const threadQuery = defineQuery<CommentView, { marketId: string; commentId: string }>({
  scope: 'viewer',
  key: ['thread'],
  fetch: (params, request) =>
    api.call('GET /api/markets/:marketId/threads/:commentId', params, request),
  staleTime: STALE_MS,
  live: { comments_updated: 'refresh' },
  offline: { hasFigures: false },
});

const commentCountQuery = defineQuery({
  scope: 'public',
  key: ({ marketId }: { marketId: string }) => ['in-market', marketId, 'comments', 'count'],
  fetch: (params) => api.call('GET /api/markets/:marketId/comments/count', params),
  staleTime: STALE_MS,
  live: { comments_updated: 'refresh' },
  offline: { hasFigures: false },
});

export function useCommentCount(marketId: string): UseQueryResult<number> {
  return useData(commentCountQuery, { marketId }, { select: ({ count }) => count });
}

/** A write stays pending until this is done, so that its form clears as its result appears. */
function reloadComments(marketId: string): Promise<unknown> {
  return Promise.all([
    refetch(commentsQuery, { marketId }),
    refetch(threadQuery, { marketId }),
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

export function useLike(
  marketId: string,
  commentId: string,
): UseMutationResult<null, Error, boolean> {
  return useMutation({
    // Quick taps reach the server in the order they were made.
    scope: { id: `like:${commentId}` },
    mutationFn: (liked) =>
      api.call(`${liked ? 'PUT' : 'DELETE'} /api/markets/:marketId/comments/:commentId/like`, {
        marketId,
        commentId,
      }),
    onSuccess() {
      refresh(commentsQuery, { marketId });
      refresh(threadQuery, { marketId });
    },
  });
}
