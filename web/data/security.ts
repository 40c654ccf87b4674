import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import type { SessionView } from '#shared/views';
import { api } from './api.ts';
import { keys } from './keys.ts';
import { usePagedList, type PagedList } from './paging.ts';
import { queryClient } from './queryClient.ts';
import { refresh } from './refresh.ts';
import { useAccountId } from './session.ts';

const SESSIONS_AT_ONCE = 10;

/** After a change to how the account is guarded, which may also have ended sessions and keys. */
export function refreshSecurity(): void {
  refresh(queryClient, keys.session, keys.accounts);
}

export function useSessions(): PagedList<SessionView> {
  return usePagedList({
    queryKey: [...keys.account(useAccountId()).all, 'sessions'],
    fetchPage: (cursor) => api.page('GET /api/user/sessions', { cursor, limit: SESSIONS_AT_ONCE }),
    staleTime: 0,
  });
}

/** Takes one session's id, or null for all the others. */
export function useEndSessions(): UseMutationResult<null, Error, string | null> {
  return useMutation({
    mutationFn: (id) =>
      id === null
        ? api.call('POST /api/user/sessions/end-others')
        : api.call('DELETE /api/user/sessions/:id', { id }),
    onSettled: refreshSecurity,
  });
}
