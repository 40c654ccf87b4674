import { MINUTE } from '#shared/time';
import { api } from '../api/client.ts';
import { defineQuery } from '../cache/defineQuery.ts';

/** Prices are live, but no message tells of a new ranking, or that a day or a visit has passed. */
const WITH_THE_CLOCK = {
  staleTime: MINUTE,
  refetchInterval: 5 * MINUTE,
  refetchOnWindowFocus: true,
} as const;

export const highlightsQuery = defineQuery({
  scope: 'public',
  key: ['markets', 'highlights'],
  fetch: () => api.call('GET /api/highlights'),
  ...WITH_THE_CLOCK,
  containsMarkets: true,
  offline: { hasFigures: true, prefetch: true },
});

export const recapQuery = defineQuery({
  scope: 'account',
  key: ['recap'],
  fetch: (_, request) => api.call('GET /api/recap', {}, request),
  ...WITH_THE_CLOCK,
  containsMarkets: true,
  offline: { hasFigures: true, prefetch: true },
  live: { fill: 'refresh', balance: 'refresh' },
});
