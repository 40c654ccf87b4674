import { api } from '../api/client.ts';
import { defineQuery } from '../cache/defineQuery.ts';
import { ONCE_PREFETCHED, useData } from '../cache/useData.ts';

export const unreadQuery = defineQuery({
  scope: 'account',
  key: ['notices', 'unread'],
  fetch: () => api.call('GET /api/notices/unread'),
  offline: { hasFigures: false, prefetch: true },
  live: { notices_updated: 'refresh' },
});

export function useUnreadCount(): number {
  return useData(unreadQuery, undefined, ONCE_PREFETCHED).data?.count ?? 0;
}
