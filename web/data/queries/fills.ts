import type { FillView } from '#shared/views';
import { api } from '../api/client.ts';
import { defineQuery } from '../cache/defineQuery.ts';

/** More marks than this would hide a chart's line. */
const LATEST = 100;

/** The trader's latest fills in one market. */
export const marketFillsQuery = defineQuery<FillView[], { marketId: string }>({
  scope: 'account',
  key: ({ marketId }) => ['fills', marketId],
  fetch: (params, request) => api.call('GET /api/fills', { ...params, limit: LATEST }, request),
  offline: { hasFigures: false },
  live: { fill: 'refresh' },
});
