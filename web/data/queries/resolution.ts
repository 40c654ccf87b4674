import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import type { Input } from '#shared/client/http';
import type { DisputeView, MarketView } from '#shared/views';
import { api } from '../api/client.ts';
import { defineQuery } from '../cache/defineQuery.ts';
import { refreshAfterTrade } from '../cache/refresh.ts';
import { storeMarket } from './markets.ts';

export type ResultTerms = Omit<Input<'POST /api/markets/:marketId/resolution'>, 'marketId'>;

export const disputeEligibilityQuery = defineQuery({
  scope: 'viewer',
  key: ['dispute-eligibility'],
  fetch: (params: { marketId: string }) =>
    api.call('GET /api/markets/:marketId/resolution', params),
  // A window, and the limit on disputes, end with no message.
  staleTime: 0,
});

export const resultHistoryQuery = defineQuery({
  scope: 'public',
  key: ({ marketId }: { marketId: string }) => ['in-market', marketId, 'result-history'],
  fetch: (params, request) =>
    api.call('GET /api/markets/:marketId/resolution/history', params, request),
  offline: { hasFigures: false },
});

export const creatorRecordQuery = defineQuery({
  scope: 'public',
  key: ['creator-record'],
  fetch: (params: { handle: string }, request) =>
    api.call('GET /api/creators/:handle', params, request),
  offline: { hasFigures: false },
  staleTime: 0,
  live: { market_resolved: 'refresh' },
});

export const stakesQuery = defineQuery({
  scope: 'account',
  key: ['console', 'stakes'],
  fetch: (params: { marketId: string }) =>
    api.call('GET /api/operator/markets/:marketId/stakes', params),
  staleTime: 0,
});

export async function setTrusted(handle: string, trusted: boolean, reason: string): Promise<void> {
  const record = await api.call('PUT /api/operator/creators/:handle/trust', {
    handle,
    trusted,
    reason,
  });
  creatorRecordQuery.setData({ handle }, record);
}

/** Takes the proposal's id. */
export function useAccept(marketId: string): UseMutationResult<MarketView, Error, string> {
  return useMutation({
    mutationFn: (proposalId) =>
      api.call('POST /api/markets/:marketId/acceptance', { marketId, proposalId }),
    onSuccess: storeMarket,
    onError: () => refreshAfterTrade(marketId),
  });
}

/** A creator's proposal, or an operator's ruling. */
export function useSendResult(marketId: string): UseMutationResult<MarketView, Error, ResultTerms> {
  return useMutation({
    mutationFn: (terms) =>
      api.call('POST /api/markets/:marketId/resolution', { marketId, ...terms }),
    onSuccess: storeMarket,
  });
}

/** Takes the reason. */
export function useDispute({
  id: marketId,
  proposal,
}: MarketView): UseMutationResult<DisputeView, Error, string> {
  return useMutation({
    mutationFn: (reason) =>
      api.call('POST /api/markets/:marketId/disputes', {
        marketId,
        proposalId: proposal?.id,
        reason,
      }),
    onSettled: () => refreshAfterTrade(marketId),
  });
}
