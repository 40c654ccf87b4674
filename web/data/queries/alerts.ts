import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import type { Input } from '#shared/client/http';
import { api } from '../api/client.ts';
import { defineQuery } from '../cache/defineQuery.ts';
import { refresh } from '../cache/refresh.ts';
import { ONCE_PREFETCHED, useData } from '../cache/useData.ts';

export const alertsQuery = defineQuery({
  scope: 'account',
  key: ['alerts'],
  fetch: () => api.call('GET /api/alerts'),
  offline: { hasFigures: false, prefetch: true },
  // An alert that has been reached leaves its list as its notice comes.
  live: { notices_updated: 'refresh' },
});

export function useHasAlert(marketId: string): boolean {
  const { data = [] } = useData(alertsQuery, undefined, ONCE_PREFETCHED);
  return data.some((alert) => alert.marketId === marketId);
}

function useAlertChange<Given>(
  mutationFn: (given: Given) => Promise<unknown>,
): UseMutationResult<unknown, Error, Given> {
  return useMutation({ mutationFn, onSuccess: () => refresh(alertsQuery) });
}

export function useSetAlert(): UseMutationResult<unknown, Error, Input<'POST /api/alerts'>> {
  return useAlertChange((terms) => api.call('POST /api/alerts', terms));
}

/** Takes the alert's id. */
export function useRemoveAlert(): UseMutationResult<unknown, Error, string> {
  return useAlertChange((id) => api.call('DELETE /api/alerts/:id', { id }));
}
