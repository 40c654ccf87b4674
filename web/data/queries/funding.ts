import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { MINUTE } from '#shared/time';
import { api } from '../api/client.ts';
import { defineQuery } from '../cache/defineQuery.ts';
import { WHEN_MONEY_MOVES } from './portfolio.ts';

const LATEST = 20;
/** For a trader who is away in another app, and may come back before the socket does. */
const WATCHED = { staleTime: 0, gcTime: 0, refetchOnWindowFocus: true, live: WHEN_MONEY_MOVES };

export const latestLinesQuery = defineQuery({
  scope: 'account',
  key: ['latest-lines'],
  fetch: (_, request) => api.call('GET /api/portfolio/transactions', { limit: LATEST }, request),
  refetchInterval: 5_000,
  ...WATCHED,
});

/** When the newest of the latest lines' deposits was credited. */
export const lastDepositQuery = defineQuery({
  scope: 'account',
  key: ['last-deposit'],
  async fetch(_, request) {
    const lines = await api.call('GET /api/portfolio/transactions', { limit: LATEST }, request);
    const deposit = lines.find(({ type }) => type === 'deposit');
    return deposit ? Date.parse(deposit.createdAt) : null;
  },
  ...WATCHED,
});

export const latestOrdersQuery = defineQuery({
  scope: 'account',
  key: ['latest-orders'],
  fetch: (market: { marketId: string }, request) =>
    api.call('GET /api/orders', { ...market, limit: LATEST }, request),
  ...WATCHED,
});

/** Asking has the server look at it often, for a few minutes. */
export const personalAddressQuery = defineQuery({
  scope: 'account',
  key: ['personal-address'],
  fetch: (_, request) => api.call('GET /api/user/deposit-address', {}, request),
  refetchInterval: MINUTE,
  refetchOnWindowFocus: true,
  staleTime: 0,
  gcTime: 0,
});

/** Takes dollars. Answers with the provider's page, or with null once the stand-in has paid. */
export function usePurchase(
  provider: 'moonpay' | 'practice',
): UseMutationResult<string | null, Error, string> {
  return useMutation({
    mutationFn: async (amount) =>
      provider === 'practice'
        ? api.call('POST /api/practice/purchase', { amount }).then(() => null)
        : (await api.call('POST /api/onramp', { amount })).url,
  });
}
