import {
  useMutation,
  useQuery,
  type UseMutationResult,
  type UseQueryResult,
} from '@tanstack/react-query';
import type { CommentView } from '#shared/views';
import { api } from './api.ts';
import { keys } from './keys.ts';
import { usePagedList, type PagedList } from './paging.ts';
import { queryClient } from './queryClient.ts';

const PAGE_SIZE = 20;
/** Comments are not sent live. */
const STALE_MS = 15_000;

/** A market's comments, or the replies to one. */
export function useComments(marketId: string, parentId?: string): PagedList<CommentView> {
  return usePagedList({
    queryKey: keys.inMarket(marketId).comments(parentId ?? null),
    fetchPage: (cursor, signal) =>
      api.page(
        'GET /api/markets/:marketId/comments',
        { marketId, parentId, cursor, limit: PAGE_SIZE },
        { signal },
      ),
    staleTime: STALE_MS,
  });
}

export function useCommentCount(marketId: string): UseQueryResult<number> {
  return useQuery({
    queryKey: keys.inMarket(marketId).commentCount,
    queryFn: () => api.call('GET /api/markets/:marketId/comments/count', { marketId }),
    select: ({ count }) => count,
    staleTime: STALE_MS,
  });
}

/** A write stays pending until this is done, so that its form clears as its result appears. */
function reloadComments(marketId: string): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: keys.inMarket(marketId).comments() });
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
