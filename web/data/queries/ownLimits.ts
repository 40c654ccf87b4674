import type { UseQueryResult } from '@tanstack/react-query';
import type { OwnLimitsView } from '#shared/views';
import { api } from '../api/client.ts';
import { defineQuery } from '../cache/defineQuery.ts';
import { useData } from '../cache/useData.ts';

const ownLimitsQuery = defineQuery({
  scope: 'account',
  key: ['own-limits'],
  fetch: () => api.call('GET /api/user/limits'),
  // Time alone changes it.
  staleTime: 0,
});

export function useOwnLimits(): UseQueryResult<OwnLimitsView> {
  return useData(ownLimitsQuery);
}
