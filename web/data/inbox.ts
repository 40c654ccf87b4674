// What the inbox and its settings need beyond the first page's count.
import {
  skipToken,
  useMutation,
  useQuery,
  type UseMutationResult,
  type UseQueryResult,
} from '@tanstack/react-query';
import type { OptionalNoticeKind } from '#shared/notices';
import type { NoticeView } from '#shared/views';
import { api } from './api.ts';
import { keys } from './keys.ts';
import { inboxList } from './notices.ts';
import { usePagedList, type PagedList } from './paging.ts';
import { queryClient } from './queryClient.ts';
import { refresh } from './refresh.ts';
import { useAccountId } from './session.ts';

export function useInbox(): PagedList<NoticeView> {
  return usePagedList(inboxList(useAccountId()));
}

/** Takes the notices' ids, or nothing for all. */
export function useMarkRead(): UseMutationResult<unknown, Error, string[] | undefined> {
  const { notices } = keys.account(useAccountId());
  return useMutation({
    mutationFn: (ids) => api.call('POST /api/notices/read', { ids }),
    onSuccess: () => refresh(queryClient, notices),
  });
}

interface KindsOff {
  off: OptionalNoticeKind[];
}

export function useKindsOff(): UseQueryResult<KindsOff> {
  const accountId = useAccountId();
  return useQuery({
    queryKey: keys.account(accountId).noticeKinds,
    queryFn: accountId ? () => api.call('GET /api/notices/kinds') : skipToken,
  });
}

/** Takes whether the kind is to be on. */
export function useSwitchKind(
  kind: OptionalNoticeKind,
): UseMutationResult<KindsOff, Error, boolean> {
  const { noticeKinds } = keys.account(useAccountId());
  return useMutation({
    // Quick taps reach the server in the order they were made.
    scope: { id: 'notice-kinds' },
    mutationFn: (isOn) => api.call('PATCH /api/notices/kinds', { [isOn ? 'on' : 'off']: [kind] }),
    onSuccess: (kinds) => queryClient.setQueryData(noticeKinds, kinds),
  });
}
