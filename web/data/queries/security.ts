import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { api } from '../api/client.ts';
import { definePagedQuery, defineQuery } from '../cache/defineQuery.ts';
import { refresh, refreshAccount } from '../cache/refresh.ts';
import { sessionQuery } from '../session/session.ts';

const SESSIONS_AT_ONCE = 10;

/** After a change to how the account is guarded, which may also have ended sessions and keys. */
export function refreshSecurity(): void {
  refresh(sessionQuery);
  refreshAccount();
}

export const sessionsQuery = definePagedQuery({
  scope: 'account',
  key: ['sessions'],
  fetchPage: (_, cursor) => api.page('GET /api/user/sessions', { cursor, limit: SESSIONS_AT_ONCE }),
  staleTime: 0,
});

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

export const emailChangeQuery = defineQuery({
  scope: 'account',
  key: ['email-change'],
  fetch: async () => (await api.call('GET /api/user/email/change')).change,
  staleTime: 0,
});

export const closingQuery = defineQuery({
  scope: 'account',
  key: ['closing'],
  fetch: () => api.call('GET /api/user/closing'),
  staleTime: 0,
  gcTime: 0,
});
