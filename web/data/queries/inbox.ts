// What the inbox and its settings need beyond the first page's count.
import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import type { OptionalNoticeKind } from '#shared/accounts/notices';
import { api } from '../api/client.ts';
import { definePagedQuery, defineQuery } from '../cache/defineQuery.ts';
import { refresh } from '../cache/refresh.ts';
import { useAccountId } from '../session/session.ts';
import { unreadQuery } from './notices.ts';

const PAGE_SIZE = 50;

export const inboxQuery = definePagedQuery({
  scope: 'account',
  key: ['notices', 'inbox'],
  fetchPage: (_, cursor, request) =>
    api.page('GET /api/notices', { limit: PAGE_SIZE, cursor }, request),
  offline: { hasFigures: false, prefetch: true },
  live: { notices_updated: 'refresh' },
});

/** Takes the notices' ids, or nothing for all. */
export function useMarkRead(): UseMutationResult<unknown, Error, string[] | undefined> {
  return useMutation({
    mutationFn: (ids) => api.call('POST /api/notices/read', { ids }),
    onSuccess() {
      refresh(inboxQuery);
      refresh(unreadQuery);
    },
  });
}

interface KindsOff {
  off: OptionalNoticeKind[];
}

export const kindsOffQuery = defineQuery({
  scope: 'account',
  key: ['notice-kinds'],
  fetch: () => api.call('GET /api/notices/kinds'),
  offline: { hasFigures: false },
});

/** Takes whether the kind is to be on. */
export function useSwitchKind(
  kind: OptionalNoticeKind,
): UseMutationResult<KindsOff, Error, boolean> {
  const accountId = useAccountId();
  return useMutation({
    // Quick taps reach the server in the order they were made.
    scope: { id: 'notice-kinds' },
    mutationFn: (isOn) => api.call('PATCH /api/notices/kinds', { [isOn ? 'on' : 'off']: [kind] }),
    onSuccess: (kinds) => kindsOffQuery.setData(undefined, kinds, accountId),
  });
}
