import {
  skipToken,
  useMutation,
  useQuery,
  type UseMutationResult,
  type UseQueryResult,
} from '@tanstack/react-query';
import type { Input } from '#shared/client';
import type { AlertView } from '#shared/views';
import { api } from './api.ts';
import { keys, type AccountId } from './keys.ts';
import { ONCE_FETCHED_AHEAD, queryClient, type QueryOf } from './queryClient.ts';
import { refresh } from './refresh.ts';
import { useAccountId } from './session.ts';

export function alertsQuery(accountId: AccountId): QueryOf<AlertView[]> {
  return {
    queryKey: keys.account(accountId).alerts,
    queryFn: accountId ? () => api.call('GET /api/alerts') : skipToken,
  };
}

export function useAlerts(): UseQueryResult<AlertView[]> {
  return useQuery(alertsQuery(useAccountId()));
}

export function useHasAlert(marketId: string): boolean {
  const { data = [] } = useQuery({ ...alertsQuery(useAccountId()), ...ONCE_FETCHED_AHEAD });
  return data.some((alert) => alert.marketId === marketId);
}

function useAlertChange<Given>(
  mutationFn: (given: Given) => Promise<unknown>,
): UseMutationResult<unknown, Error, Given> {
  const { alerts } = keys.account(useAccountId());
  return useMutation({ mutationFn, onSuccess: () => refresh(queryClient, alerts) });
}

export function useSetAlert(): UseMutationResult<unknown, Error, Input<'POST /api/alerts'>> {
  return useAlertChange((terms) => api.call('POST /api/alerts', terms));
}

/** Takes the alert's id. */
export function useRemoveAlert(): UseMutationResult<unknown, Error, string> {
  return useAlertChange((id) => api.call('DELETE /api/alerts/:id', { id }));
}
