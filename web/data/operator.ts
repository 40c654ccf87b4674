import {
  useMutation,
  useQuery,
  type QueryKey,
  type UseMutationResult,
  type UseQueryResult,
} from '@tanstack/react-query';
import { useEffect } from 'react';
import { MAX_PAGE_SIZE } from '#shared/limits';
import type { CaseStatus, QueueKind } from '#shared/oversight';
import type {
  AccountView,
  FreezeView,
  HeldWithdrawalView,
  OperatorActionView,
  PendingWithdrawalView,
  QueueEntryView,
  ReportCaseView,
  StrayView,
  SuspenseView,
  TreasuryView,
  WorkloadView,
} from '#shared/views';
import { api } from './api.ts';
import { keys } from './keys.ts';
import { usePagedList, type Page, type PagedList } from './paging.ts';
import { queryClient } from './queryClient.ts';
import { refresh } from './refresh.ts';
import { useAccountId } from './session.ts';

const PAGE_SIZE = 20;
const REFRESH_MS = 30_000;

export type WithId<Item> = Item & { id: string };

function useConsoleKey(...parts: string[]): QueryKey {
  return [...keys.account(useAccountId()).all, 'console', ...parts];
}

function useConsoleList<Item>(
  parts: string[],
  idOf: (item: Item) => string,
  fetchPage: (cursor: string | undefined) => Promise<Page<Item>>,
): PagedList<WithId<Item>> {
  return usePagedList({
    queryKey: useConsoleKey(...parts),
    async fetchPage(cursor) {
      const { items, nextCursor } = await fetchPage(cursor);
      return { items: items.map((item) => ({ ...item, id: idOf(item) })), nextCursor };
    },
    staleTime: 0,
  });
}

/** Little that the console shows is sent live. */
export function useConsoleRefresh(): void {
  const accountId = useAccountId();
  useEffect(() => {
    const timer = setInterval(() => {
      if (!document.hidden) refresh(queryClient, [...keys.account(accountId).all, 'console']);
    }, REFRESH_MS);
    return () => clearInterval(timer);
  }, [accountId]);
}

export function useWorkload(): UseQueryResult<WorkloadView> {
  return useQuery({
    queryKey: useConsoleKey('workload'),
    queryFn: () => api.call('GET /api/operator/workload'),
    staleTime: 0,
  });
}

export function useQueue(kind: QueueKind): PagedList<WithId<QueueEntryView>> {
  return useConsoleList<QueueEntryView>(
    ['queue', kind],
    ({ market }) => market.id,
    (cursor) => api.page('GET /api/operator/queue', { kind, cursor, limit: PAGE_SIZE }),
  );
}

export function useReportCases(status: CaseStatus): PagedList<WithId<ReportCaseView>> {
  return useConsoleList<ReportCaseView>(
    ['reports', status],
    ({ commentId, market }) => commentId ?? market.id,
    (cursor) => api.page('GET /api/operator/reports', { status, cursor }),
  );
}

/** An empty search gives the suspended accounts. */
export function useAccounts(search: string): UseQueryResult<AccountView[]> {
  return useQuery({
    queryKey: useConsoleKey('accounts', search),
    queryFn: () =>
      api.call('GET /api/operator/accounts', { search, limit: search ? PAGE_SIZE : MAX_PAGE_SIZE }),
    staleTime: 0,
  });
}

export function useTreasury(): UseQueryResult<TreasuryView> {
  return useQuery({
    queryKey: useConsoleKey('treasury'),
    queryFn: () => api.call('GET /api/operator/treasury'),
    staleTime: 0,
  });
}

export function useFreeze(): UseQueryResult<FreezeView | null> {
  return useQuery({
    queryKey: useConsoleKey('freeze'),
    queryFn: async () => (await api.call('GET /api/operator/freeze')).freeze,
    staleTime: 0,
    gcTime: 0,
  });
}

export function useStrays(settled: boolean): PagedList<WithId<StrayView>> {
  return useConsoleList<StrayView>(
    ['strays', String(settled)],
    ({ txSignature }) => txSignature,
    (cursor) => api.page('GET /api/operator/strays', { settled, cursor, limit: PAGE_SIZE }),
  );
}

export function useSuspense(): PagedList<WithId<SuspenseView>> {
  return useConsoleList<SuspenseView>(
    ['suspense'],
    ({ txSignature }) => txSignature,
    (cursor) => api.page('GET /api/operator/suspense', { cursor, limit: PAGE_SIZE }),
  );
}

export function usePendingWithdrawals(): PagedList<PendingWithdrawalView> {
  return useConsoleList<PendingWithdrawalView>(
    ['withdrawals'],
    ({ id }) => id,
    (cursor) => api.page('GET /api/operator/withdrawals', { cursor }),
  );
}

export function useHeldQueue(): PagedList<HeldWithdrawalView> {
  return useConsoleList<HeldWithdrawalView>(
    ['held-withdrawals'],
    ({ id }) => id,
    (cursor) => api.page('GET /api/operator/held-withdrawals', { cursor }),
  );
}

export function useOperatorLog(): PagedList<OperatorActionView> {
  return useConsoleList<OperatorActionView>(
    ['log'],
    ({ id }) => id,
    (cursor) => api.page('GET /api/operator/actions', { cursor, limit: PAGE_SIZE }),
  );
}

/** A report or an operator's action, which takes the reason. A failure may mean a stale screen too. */
export function useReasonedAction(
  send: (reason: string) => Promise<unknown>,
): UseMutationResult<unknown, Error, string> {
  return useMutation({
    mutationFn: (reason) => send(reason),
    onSettled: () => refresh(queryClient, keys.accounts, keys.markets, keys.inMarkets, keys.site),
  });
}
