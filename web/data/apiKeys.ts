import {
  useMutation,
  useQuery,
  type UseMutationResult,
  type UseQueryResult,
} from '@tanstack/react-query';
import type { Input, Output } from '#shared/client';
import type { OpenApiDocument } from '#shared/openapi';
import { api, hasStatus } from './api.ts';
import { keys } from './keys.ts';
import { queryClient } from './queryClient.ts';
import { useAccountId } from './session.ts';

export type ApiKey = Output<'GET /api/keys'>[number];
export type NewApiKey = Output<'POST /api/keys'>;

export function useApiKeys(): UseQueryResult<ApiKey[]> {
  return useQuery({
    queryKey: keys.account(useAccountId()).apiKeys,
    queryFn: ({ signal }) => api.call('GET /api/keys', {}, { signal }),
    // No live message tells of a key's use.
    staleTime: 0,
  });
}

function useRereadKeys(): () => Promise<void> {
  const queryKey = keys.account(useAccountId()).apiKeys;
  return () => queryClient.invalidateQueries({ queryKey });
}

export function useCreateApiKey(): UseMutationResult<NewApiKey, Error, Input<'POST /api/keys'>> {
  return useMutation({
    mutationFn: (input) => api.call('POST /api/keys', input),
    onSettled: useRereadKeys(),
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
    onSuccess: useRereadKeys(),
  });
}

export function useApiReference(): UseQueryResult<OpenApiDocument> {
  return useQuery({
    queryKey: keys.page('api-reference'),
    queryFn: () => api.call('GET /api/openapi.json'),
  });
}
