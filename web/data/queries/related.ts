import type { MarketView } from '#shared/views';
import { api } from '../api/client.ts';
import { defineQuery } from '../cache/defineQuery.ts';

/** Prices are live, but no message tells of a new market. */
const STALE_MS = 300_000;

/** Up to four open markets, closest first. */
export const relatedMarketsQuery = defineQuery<MarketView[], { marketId: string }>({
  scope: 'public',
  key: ({ marketId }) => ['markets', 'related', marketId],
  fetch: (params, request) => api.call('GET /api/markets/:marketId/related', params, request),
  staleTime: STALE_MS,
  containsMarkets: true,
  offline: { hasFigures: true },
});
