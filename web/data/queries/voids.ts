import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { api } from '../api/client.ts';
import { defineQuery } from '../cache/defineQuery.ts';

/** An operator may be about to rule by it, so none is kept from an earlier look. */
export const refundsQuery = defineQuery({
  scope: 'account',
  key: ['console', 'refunds'],
  fetch: (params: { marketId: string }) =>
    api.call('GET /api/operator/markets/:marketId/refunds', params),
  staleTime: 0,
  gcTime: 0,
  refetchInterval: 10_000,
});

export const ownRefundQuery = defineQuery({
  scope: 'account',
  key: ['own-refund'],
  // The proposal only names the answer, so that a new one is asked about anew.
  fetch: async (params: { marketId: string; proposalId: string }) =>
    (await api.call('GET /api/markets/:marketId/refund', { marketId: params.marketId })).own,
});

/** Takes a time, and gives the prices in the outcomes' order. */
export function usePastPrices(marketId: string): UseMutationResult<string[], Error, Date> {
  return useMutation({
    async mutationFn(time) {
      const input = { marketId, at: time.toISOString() };
      return (await api.call('GET /api/operator/markets/:marketId/prices', input)).prices;
    },
  });
}
