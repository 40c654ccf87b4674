import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { useEffect } from 'react';
import type { Input } from '#shared/client/http';
import type { MarketView, PoolView } from '#shared/views';
import { api } from '../api/client.ts';
import { newRequestId } from '../api/requestId.ts';
import { definePagedQuery, defineQuery } from '../cache/defineQuery.ts';
import type { Pages } from '../cache/paging.ts';
import { refresh } from '../cache/refresh.ts';
import { useUser } from '../session/session.ts';
import { categoriesQuery, marketQuery, storeMarket } from './markets.ts';
import { WHEN_MONEY_MOVES } from './portfolio.ts';
import { useSite } from './site.ts';
import { markAsRead } from './wording.ts';

const POOLS_PAGE_SIZE = 10;
const SIMILAR_STALE_MS = 60_000;

export type NewMarket = Input<'POST /api/markets'>;
export type Amendment = Omit<Input<'PATCH /api/markets/:marketId'>, 'marketId'>;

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
    if (enabled && !rulesLocked && seq > 0) refresh(marketQuery, { marketId: id });
  }, [enabled, id, seq, rulesLocked]);
}

export const similarMarketsQuery = defineQuery<MarketView[], { title: string }>({
  scope: 'public',
  key: ['markets', 'similar'],
  fetch: async ({ title }, request) =>
    title ? api.call('GET /api/similar-markets', { title }, request) : [],
  staleTime: SIMILAR_STALE_MS,
  keepPrevious: true,
  containsMarkets: true,
});

export function useCreateMarket(): UseMutationResult<MarketView, Error, NewMarket> {
  return useMutation({
    mutationFn: (market) => api.call('POST /api/markets', market),
    onSuccess(market) {
      storeMarket(market);
      refresh(categoriesQuery);
    },
  });
}

export function useAmendMarket(marketId: string): UseMutationResult<MarketView, Error, Amendment> {
  return useMutation({
    mutationFn: (wording) => api.call('PATCH /api/markets/:marketId', { marketId, ...wording }),
    onSuccess(market) {
      markAsRead(market);
      storeMarket(market);
    },
  });
}

type NewOutcome = Omit<Input<'POST /api/markets/:marketId/outcomes'>, 'id' | 'marketId'>;

export function useAddOutcome(marketId: string): UseMutationResult<MarketView, Error, NewOutcome> {
  return useMutation({
    mutationFn: (outcome) =>
      api.call('POST /api/markets/:marketId/outcomes', {
        id: newRequestId(),
        marketId,
        ...outcome,
      }),
    onSuccess(market) {
      markAsRead(market);
      storeMarket(market);
    },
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

const funds = ({ pages }: Pages<PoolView>, marketId: string): boolean =>
  pages.some(({ items }) => items.some(({ market }) => market.id === marketId));

/** The account's provisions of liquidity, the newest first. */
export const poolsQuery = definePagedQuery({
  scope: 'account',
  key: ['pools'],
  fetchPage: (_, cursor, request) =>
    api.page('GET /api/portfolio/pools', { cursor, limit: POOLS_PAGE_SIZE }, request),
  hasStakeIn: funds,
  offline: { hasFigures: true, prefetch: true },
  live: {
    ...WHEN_MONEY_MOVES,
    odds_update({ marketId }, { data, refresh }) {
      if (data && funds(data, marketId)) refresh();
    },
  },
});
