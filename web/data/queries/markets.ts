import type { UseQueryResult } from '@tanstack/react-query';
import type { Input } from '#shared/client/http';
import type { MarketUpdated } from '#shared/live';
import type { MarketView } from '#shared/views';
import { api } from '../api/client.ts';
import { cachedMarket } from '../cache/cachedMarkets.ts';
import { definePagedQuery, defineQuery } from '../cache/defineQuery.ts';
import type { PagedList } from '../cache/paging.ts';
import { refreshAfterTrade } from '../cache/refresh.ts';
import { useData, usePagedData } from '../cache/useData.ts';

export type MarketFilter = Omit<Input<'GET /api/markets'>, 'cursor'>;

/** Prices are live, but no message tells of a new market or a new ranking. */
const LIST_STALE_MS = 60_000;

/** The market may now belong in a list that does not hold it yet. */
function refreshIfReopened({ status }: MarketUpdated, list: { refresh: () => void }): void {
  if (status === 'active') list.refresh();
}

export const categoriesQuery = defineQuery({
  scope: 'public',
  key: ['categories'],
  fetch: () => api.call('GET /api/categories'),
  staleTime: LIST_STALE_MS,
  offline: { hasFigures: false, firstPaint: true },
});

/** Keyed by category slug. */
export const trendingQuery = defineQuery({
  scope: 'public',
  key: ['markets', 'trending'],
  fetch: () => api.call('GET /api/trending', { limit: 30 }),
  staleTime: LIST_STALE_MS,
  containsMarkets: true,
  offline: { hasFigures: true, prefetch: true },
  live: { market_updated: refreshIfReopened },
});

/** The last pinned first. */
export const pinnedQuery = defineQuery({
  scope: 'public',
  key: ['markets', 'pinned'],
  fetch: () => api.call('GET /api/pinned'),
  staleTime: LIST_STALE_MS,
  containsMarkets: true,
  offline: { hasFigures: true, prefetch: true },
});

/** One to feature, and two rows of cards. */
export const LANDING_MARKETS: MarketFilter = { status: 'active', sort: 'trending', limit: 9 };

export const marketListQuery = definePagedQuery<MarketView, MarketFilter>({
  scope: 'public',
  key: ['markets', 'list'],
  fetchPage: (filter, cursor, request) =>
    api.page('GET /api/markets', { ...filter, cursor }, request),
  staleTime: LIST_STALE_MS,
  keepPrevious: true,
  containsMarkets: true,
  offline: {
    hasFigures: true,
    except: ({ search }) => Boolean(search),
    fallback: async (filter, store) =>
      (await import('../offline/searchMarkets.ts')).searchMarkets(filter, store),
  },
  live: { market_updated: refreshIfReopened },
});

/** Browses or searches. */
export function useMarkets(filter: MarketFilter, { enabled = true } = {}): PagedList<MarketView> {
  const search = filter.search?.trim() || undefined;
  return usePagedData(marketListQuery, { limit: 50, ...filter, search }, { enabled });
}

export const marketQuery = defineQuery<MarketView, { marketId: string }>({
  scope: 'public',
  key: ({ marketId }) => ['markets', 'one', marketId],
  fetch: (params) => api.call('GET /api/markets/:marketId', params),
  initial: ({ marketId }) => cachedMarket(marketId),
  staleTime: 2_000,
  containsMarkets: true,
  offline: {
    hasFigures: true,
    derive: async ({ marketId }, store) => (await store.markets()).get(marketId),
  },
});

/** Shows at once from any list that holds the market, and reads it again behind that. */
export function useMarket(marketId = ''): UseQueryResult<MarketView> {
  return useData(marketQuery, { marketId }, { enabled: marketId !== '' });
}

/** Shows a write's answer at once, even while the live connection is down. */
export function storeMarket(market: MarketView): void {
  marketQuery.setData({ marketId: market.id }, market);
  refreshAfterTrade(market.id);
}
