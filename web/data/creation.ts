import {
  keepPreviousData,
  useMutation,
  useQuery,
  type UseMutationResult,
  type UseQueryResult,
} from '@tanstack/react-query';
import { useEffect } from 'react';
import type { Input } from '#shared/client';
import type { MarketView, PoolView } from '#shared/views';
import { api } from './api.ts';
import { keys } from './keys.ts';
import { usePagedList, type PagedList } from './paging.ts';
import { queryClient } from './queryClient.ts';
import { refresh, refreshAfterTrade } from './refresh.ts';
import { useAccountId, useUser } from './session.ts';
import { useSite } from './site.ts';

const POOLS_PAGE_SIZE = 10;
const SIMILAR_STALE_MS = 60_000;

export type NewMarket = Input<'POST /api/markets'>;
export type Wording = Omit<Input<'PATCH /api/markets/:marketId'>, 'marketId'>;

/** Shows a write's answer at once, even while the live connection is down. */
export function storeMarket(market: MarketView): void {
  queryClient.setQueryData(keys.market(market.id), market);
  refreshAfterTrade(market.id);
}

/** Whether to offer creating a market. A visitor is asked to log in at the end of the form. */
export function useMayCreate(): boolean {
  const creators = useSite().data?.marketCreators;
  const user = useUser();
  return creators === 'everyone' || user?.role === 'operator';
}

export function useIsCreator(market: MarketView): boolean {
  return useUser()?.handle === market.creator.handle;
}

/** No message tells that an order has locked the wording, so each order has the market read again. */
export function useFollowLock({ id, seq, rulesLocked }: MarketView, enabled: boolean): void {
  useEffect(() => {
    if (enabled && !rulesLocked && seq > 0) refresh(queryClient, keys.market(id));
  }, [enabled, id, seq, rulesLocked]);
}

/** The last answer stays until the next arrives. */
export function useSimilarMarkets(title: string): UseQueryResult<MarketView[]> {
  return useQuery({
    queryKey: keys.similarMarkets(title),
    queryFn: ({ signal }) =>
      title ? api.call('GET /api/similar-markets', { title }, { signal }) : [],
    placeholderData: keepPreviousData,
    staleTime: SIMILAR_STALE_MS,
  });
}

export function useCreateMarket(): UseMutationResult<MarketView, Error, NewMarket> {
  return useMutation({
    mutationFn: (market) => api.call('POST /api/markets', market),
    onSuccess(market) {
      storeMarket(market);
      refresh(queryClient, keys.categories);
    },
  });
}

export function useAmendMarket(marketId: string): UseMutationResult<MarketView, Error, Wording> {
  return useMutation({
    mutationFn: (wording) => api.call('PATCH /api/markets/:marketId', { marketId, ...wording }),
    onSuccess: storeMarket,
  });
}

/** Takes the text. */
export function useClarifyMarket(marketId: string): UseMutationResult<MarketView, Error, string> {
  return useMutation({
    mutationFn: (text) =>
      api.call('POST /api/markets/:marketId/clarifications', { marketId, text }),
    onSuccess: storeMarket,
  });
}

/** The markets that the account funded, the newest first. */
export function usePools(): PagedList<PoolView> {
  const accountId = useAccountId();
  return usePagedList({
    queryKey: keys.account(accountId).pools,
    fetchPage: (cursor, signal) =>
      api.page('GET /api/portfolio/pools', { cursor, limit: POOLS_PAGE_SIZE }, { signal }),
    enabled: accountId !== null,
  });
}
