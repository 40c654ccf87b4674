import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import type { Input, Output } from '#shared/client/http';
import { api, hasStatus } from '../api/client.ts';
import { defineQuery } from '../cache/defineQuery.ts';
import { refetch } from '../cache/refresh.ts';
import { useLeaveSignal } from '../writes/useLeaveSignal.ts';

export type ApiKey = Output<'GET /api/keys'>[number];
export type NewApiKey = Output<'POST /api/keys'>;

export const apiKeysQuery = defineQuery({
  scope: 'account',
  key: ['api-keys'],
  fetch: (_, request) => api.call('GET /api/keys', {}, request),
  // No live message tells of a key's use.
  staleTime: 0,
});

export function useCreateApiKey(): UseMutationResult<NewApiKey, Error, Input<'POST /api/keys'>> {
  const leaveSignal = useLeaveSignal();
  return useMutation({
    mutationFn: (input) => api.call('POST /api/keys', input, { signal: leaveSignal() }),
    onSettled: () => refetch(apiKeysQuery),
    // The answer holds the key itself.
    gcTime: 0,
  });
}

export function useRevokeApiKey(): UseMutationResult<void, Error, string> {
  return useMutation({
    async mutationFn(id) {
      await api.call('DELETE /api/keys/:id', { id }).catch((error: unknown) => {
        if (!hasStatus(error, 404)) throw error;
      });
    },
    onSuccess: () => refetch(apiKeysQuery),
  });
}

export const apiReferenceQuery = defineQuery({
  scope: 'public',
  key: ['page', 'api-reference'],
  fetch: () => api.call('GET /api/openapi.json'),
  offline: { hasFigures: false },
});
