import type { UseQueryResult } from '@tanstack/react-query';
import type { SiteView } from '#shared/views';
import { adoptLook } from '../../venue/look.ts';
import { api } from '../api/client.ts';
import { defineQuery } from '../cache/defineQuery.ts';
import { useData } from '../cache/useData.ts';

export const siteQuery = defineQuery({
  scope: 'public',
  key: ['site'],
  async fetch() {
    const site = await api.call('GET /api/site');
    adoptLook(site);
    return site;
  },
  offline: { hasFigures: false, firstPaint: true },
  live: {
    trading_status: ({ halted, freeze }, { patch }) =>
      patch((site) => ({ ...site, tradingHalted: halted, freeze })),
  },
});

export function useSite(): UseQueryResult<SiteView> {
  return useData(siteQuery);
}

/** `terms`, `privacy` or `risk`. */
export const legalPageQuery = defineQuery({
  scope: 'public',
  key: ({ name }: { name: string }) => ['page', name],
  fetch: (params) => api.call('GET /api/pages/:name', params),
  offline: { hasFigures: false },
});
