import { skipToken, useQuery } from '@tanstack/react-query';
import type { NoticeView } from '#shared/views';
import { api } from './api.ts';
import { keys, type AccountId } from './keys.ts';
import type { PagedOptions } from './paging.ts';
import { ONCE_FETCHED_AHEAD, type QueryOf } from './queryClient.ts';
import { useAccountId } from './session.ts';

const NOTICES_AT_A_TIME = 50;

export function inboxList(accountId: AccountId): PagedOptions<NoticeView> {
  return {
    queryKey: keys.account(accountId).inbox,
    fetchPage: (cursor, signal) =>
      api.page('GET /api/notices', { limit: NOTICES_AT_A_TIME, cursor }, { signal }),
    enabled: accountId !== null,
  };
}

export function unreadQuery(accountId: AccountId): QueryOf<{ count: number }> {
  return {
    queryKey: keys.account(accountId).unreadNotices,
    queryFn: accountId ? () => api.call('GET /api/notices/unread') : skipToken,
  };
}

export function useUnreadCount(): number {
  return useQuery({ ...unreadQuery(useAccountId()), ...ONCE_FETCHED_AHEAD }).data?.count ?? 0;
}
