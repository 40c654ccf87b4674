import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import type { Input } from '#shared/client/http';
import type { Coin } from '#shared/markets/coins';
import type { MarketView } from '#shared/views';
import { api } from '../api/client.ts';
import { defineQuery } from '../cache/defineQuery.ts';
import { storeMarket } from './markets.ts';
import { useSite } from './site.ts';

/** As often as the server reads its sources. */
const POLL_MS = 10_000;
const BOARD_POLL_MS = 30_000;

export type NewPriceMarket = Input<'POST /api/price-markets'>;

/** The coins that have price markets here. */
export function usePriceCoins(): Coin[] {
  return useSite().data?.priceCoins ?? [];
}

export const priceBoardQuery = defineQuery({
  scope: 'public',
  key: ['markets', 'price-board'],
  fetch: (_: undefined, request) => api.call('GET /api/price-markets', {}, request),
  refetchInterval: BOARD_POLL_MS,
  containsMarkets: true,
  offline: { hasFigures: true },
});

export const priceTermsQuery = defineQuery({
  scope: 'public',
  key: ({ marketId }: { marketId: string }) => ['in-market', marketId, 'price-terms'],
  fetch: (params, request) => api.call('GET /api/price-markets/:marketId', params, request),
  staleTime: 0,
  refetchInterval: POLL_MS,
  offline: { hasFigures: true },
  live: { market_updated: 'refresh', market_resolved: 'refresh' },
});

export const pricesConsoleQuery = defineQuery({
  scope: 'account',
  key: ['prices-console'],
  fetch: () => api.call('GET /api/operator/prices'),
  staleTime: 0,
  refetchInterval: POLL_MS,
});

export function useCreatePriceMarket(): UseMutationResult<MarketView, Error, NewPriceMarket> {
  return useMutation({
    mutationFn: (market) => api.call('POST /api/price-markets', market),
    onSuccess: storeMarket,
  });
}
