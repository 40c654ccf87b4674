import { skipToken, useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { Input, Output } from '#shared/client';
import type { MarketView } from '#shared/views';
import { api } from './api.ts';
import { copiesOf } from './cachedMarkets.ts';
import { keys } from './keys.ts';
import { usePagedList, type PagedList, type PagedOptions } from './paging.ts';
import { queryClient, type QueryOf } from './queryClient.ts';

export type MarketFilter = Omit<Input<'GET /api/markets'>, 'cursor'>;

/** Prices are live, but no message tells of a new market or a new ranking. */
const LIST_STALE_MS = 60_000;

export function useCategories(): UseQueryResult<Output<'GET /api/categories'>> {
  return useQuery({
    queryKey: keys.categories,
    queryFn: () => api.call('GET /api/categories'),
    staleTime: LIST_STALE_MS,
  });
}

export const trendingQuery: QueryOf<Record<string, MarketView[]>> = {
  queryKey: keys.trending,
  queryFn: () => api.call('GET /api/trending', { limit: 30 }),
  staleTime: LIST_STALE_MS,
};

/** Keyed by category slug. */
export function useTrending(): UseQueryResult<Record<string, MarketView[]>> {
  return useQuery(trendingQuery);
}

/** One to feature, and two rows of cards. */
export const LANDING_MARKETS: MarketFilter = { status: 'active', sort: 'trending', limit: 9 };

export function marketListQuery(filter: MarketFilter): PagedOptions<MarketView> {
  const query = { limit: 50, ...filter, search: filter.search?.trim() || undefined };
  return {
    queryKey: keys.marketList(query),
    fetchPage: (cursor, signal) => api.page('GET /api/markets', { ...query, cursor }, { signal }),
    staleTime: LIST_STALE_MS,
  };
}

/** Browses or searches. The last results stay, as `isPlaceholderData`, until the next arrive. */
export function useMarkets(filter: MarketFilter, { enabled = true } = {}): PagedList<MarketView> {
  return usePagedList({ ...marketListQuery(filter), enabled, keepPrevious: true });
}

export function marketQuery(marketId: string): QueryOf<MarketView> {
  return {
    queryKey: keys.market(marketId),
    queryFn: marketId ? () => api.call('GET /api/markets/:marketId', { marketId }) : skipToken,
    staleTime: 2_000,
  };
}

/** Shows at once from any list that holds the market, and reads it again behind that. */
export function useMarket(marketId: string | undefined): UseQueryResult<MarketView> {
  const id = marketId ?? '';
  return useQuery({
    ...marketQuery(id),
    initialData: () => copiesOf(queryClient, id)[0]?.market,
    initialDataUpdatedAt: () => copiesOf(queryClient, id)[0]?.query.state.dataUpdatedAt,
  });
}
