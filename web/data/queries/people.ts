import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import type { FeedKind, Relation } from '#shared/community';
import type {
  CreatedMarketView,
  FeedItemView,
  RelationView,
  TopHoldersView,
  TraderView,
} from '#shared/views';
import { api } from '../api/client.ts';
import { definePagedQuery, defineQuery } from '../cache/defineQuery.ts';
import { refetch, refresh } from '../cache/refresh.ts';
import { commentsQuery, threadQuery } from './comments.ts';

/** Not at each trade, or a busy market's readers would each ask every second. */
const HOLDERS_REFRESH_MS = 30_000;

export const topHoldersQuery = defineQuery<TopHoldersView, { marketId: string; outcome?: string }>({
  scope: 'public',
  key: ['top-holders'],
  fetch: (params, request) => api.call('GET /api/markets/:marketId/holders', params, request),
  staleTime: 0,
  refetchInterval: HOLDERS_REFRESH_MS,
  offline: { hasFigures: true },
});

export const traderQuery = defineQuery<TraderView, { handle: string }>({
  scope: 'viewer',
  key: ['trader'],
  fetch: (params, request) => api.call('GET /api/traders/:handle', params, request),
  staleTime: 0,
  offline: { hasFigures: false },
});

export const createdMarketsQuery = definePagedQuery<CreatedMarketView, { handle: string }>({
  scope: 'public',
  key: ['created-markets'],
  fetchPage: (params, cursor, request) =>
    api.page('GET /api/traders/:handle/markets', { ...params, cursor, limit: 10 }, request),
  staleTime: 0,
  offline: { hasFigures: true },
});

export const relationsQuery = definePagedQuery<RelationView, { kind: Relation }>({
  scope: 'account',
  key: ['relations'],
  fetchPage: (params, cursor, request) =>
    api.page('GET /api/user/relations', { ...params, cursor, limit: 20 }, request),
  staleTime: 0,
  offline: { hasFigures: false },
});

export const feedQuery = definePagedQuery<FeedItemView, { kind?: FeedKind }>({
  scope: 'account',
  key: ['following-feed'],
  fetchPage: (params, cursor, request) =>
    api.page('GET /api/following/feed', { ...params, cursor }, request),
  staleTime: 0,
  offline: { hasFigures: false },
});

/** Takes whether the relation should hold. It stays pending until its button can show that. */
export function useSetRelation(
  handle: string,
  kind: Relation,
): UseMutationResult<null, Error, boolean> {
  return useMutation({
    mutationFn: (holds) =>
      api.call(`${holds ? 'PUT' : 'DELETE'} /api/user/relations/:handle`, { handle, kind }),
    onSuccess() {
      refresh(feedQuery);
      refresh(commentsQuery);
      refresh(threadQuery);
      return Promise.all([refetch(traderQuery), refetch(relationsQuery)]);
    },
  });
}
