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

export const latestOrdersQuery = defineQuery({
  scope: 'account',
  key: ['latest-orders'],
  fetch: (market: { marketId: string }, request) =>
    api.call('GET /api/orders', { ...market, limit: LATEST }, request),
  ...WATCHED,
});
