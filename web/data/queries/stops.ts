import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import type { Input } from '#shared/client/http';
import { MAX_OPEN_STOPS } from '#shared/markets/stops';
import type { StopView } from '#shared/views';
import { api } from '../api/client.ts';
import { newRequestId } from '../api/requestId.ts';
import { defineQuery } from '../cache/defineQuery.ts';
import { refresh } from '../cache/refresh.ts';

export type StopTerms = Omit<Input<'POST /api/stops'>, 'id'>;

export const openStopsQuery = defineQuery({
  scope: 'account',
  key: ['open-stops'],
  fetch: () => api.call('GET /api/stops', { status: 'open', limit: MAX_OPEN_STOPS }),
  offline: { hasFigures: true, prefetch: true },
  live: { stop: 'refresh' },
});

export function useSetStop(): UseMutationResult<StopView, Error, StopTerms> {
  return useMutation({
    mutationFn: (terms) => api.call('POST /api/stops', { ...terms, id: newRequestId() }),
    onSettled: () => refresh(openStopsQuery),
  });
}

/** Takes the stop's id. */
export function useCancelStop(): UseMutationResult<StopView, Error, string> {
  return useMutation({
    mutationFn: (id) => api.call('DELETE /api/stops/:id', { id }),
    onSuccess: () => refresh(openStopsQuery),
  });
}
