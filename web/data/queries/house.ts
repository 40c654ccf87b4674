import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import type { BusinessRange } from '#shared/house';
import { api } from '../api/client.ts';
import { defineQuery } from '../cache/defineQuery.ts';
import { refreshAccount } from '../cache/refresh.ts';
import { CONSOLE } from './operator.ts';

/** So that a payout is soon seen to land. */
const HOUSE_POLL_MS = 5_000;

export const businessQuery = defineQuery({
  ...CONSOLE,
  key: ['console', 'business'],
  fetch: (params: { range: BusinessRange }) => api.call('GET /api/operator/business', params),
});

export const houseQuery = defineQuery({
  ...CONSOLE,
  key: ['console', 'house'],
  fetch: () => api.call('GET /api/operator/house'),
  refetchInterval: HOUSE_POLL_MS,
});

/** Any change to the house also changes the log, and may change the operator's cash. */
export function useHouseAction(): UseMutationResult<unknown, Error, () => Promise<unknown>> {
  return useMutation({ mutationFn: (send) => send(), onSuccess: refreshAccount });
}
