import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import type { Input } from '#shared/client/http';
import type { DisputeView, MarketView } from '#shared/views';
import { api } from '../api/client.ts';
import { definePagedQuery, defineQuery } from '../cache/defineQuery.ts';
import { refreshAfterTrade } from '../cache/refresh.ts';
import { storeMarket } from './markets.ts';

const DISPUTES_PAGE_SIZE = 5;

export type ResultTerms = Omit<Input<'POST /api/markets/:marketId/resolution'>, 'marketId'>;

export const disputeEligibilityQuery = defineQuery({
  scope: 'viewer',
  key: ['dispute-eligibility'],
  fetch: (params: { marketId: string }) =>
    api.call('GET /api/markets/:marketId/resolution', params),
  // A cool-down ends with no message.
  staleTime: 0,
});

export const disputesQuery = definePagedQuery({
  scope: 'public',
  key: ({ marketId }: { marketId: string }) => ['in-market', marketId, 'disputes'],
  fetchPage: (params, cursor, request) =>
    api.page(
      'GET /api/markets/:marketId/disputes',
      { ...params, cursor, limit: DISPUTES_PAGE_SIZE },
      request,
    ),
  offline: { hasFigures: false },
});

/** A creator's proposal, or an operator's ruling. */
export function useSendResult(marketId: string): UseMutationResult<MarketView, Error, ResultTerms> {
  return useMutation({
    mutationFn: (terms) =>
      api.call('POST /api/markets/:marketId/resolution', { marketId, ...terms }),
    onSuccess: storeMarket,
  });
}

/** Takes the reason. */
export function useDispute(marketId: string): UseMutationResult<DisputeView, Error, string> {
  return useMutation({
    mutationFn: (reason) => api.call('POST /api/markets/:marketId/disputes', { marketId, reason }),
    onSettled: () => refreshAfterTrade(marketId),
  });
}
