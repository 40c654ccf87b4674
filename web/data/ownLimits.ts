import { skipToken, useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { OwnLimitsView } from '#shared/views';
import { api } from './api.ts';
import { keys } from './keys.ts';
import { useAccountId } from './session.ts';

/** Read again whenever it is shown, since time alone changes it. */
export function useOwnLimits(): UseQueryResult<OwnLimitsView> {
  const accountId = useAccountId();
  return useQuery({
    queryKey: [...keys.account(accountId).all, 'own-limits'],
    queryFn: accountId === null ? skipToken : () => api.call('GET /api/user/limits'),
    staleTime: 0,
  });
}
