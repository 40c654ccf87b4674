import { useMutation, type UseMutationResult, type UseQueryResult } from '@tanstack/react-query';
import type { CaseStatus, QueueKind } from '#shared/controls';
import { MAX_PAGE_SIZE } from '#shared/limits';
import type {
  AccountView,
  FreezeView,
  HeldWithdrawalView,
  OperatorActionView,
  PendingWithdrawalView,
  QueueEntryView,
  ReportCaseView,
  ReviewEntryView,
  StrayView,
  SuspenseView,
  TreasuryView,
  WorkloadView,
} from '#shared/views';
import { api } from '../api/client.ts';
import { definePagedQuery, defineQuery } from '../cache/defineQuery.ts';
import type { Page, PagedList } from '../cache/paging.ts';
import { refreshLiveData } from '../cache/refresh.ts';
import { useData, usePagedData } from '../cache/useData.ts';

const PAGE_SIZE = 20;

/** Little that the console shows is sent live, and none of it is stored offline. */
const CONSOLE = {
  scope: 'account',
  staleTime: 0,
  refetchInterval: 30_000,
  live: { trading_status: 'refresh' },
} as const;

export type WithId<Item> = Item & { id: string };

async function withIds<Item>(
  page: Promise<Page<Item>>,
  idOf: (item: Item) => string,
): Promise<Page<WithId<Item>>> {
  const { items, nextCursor } = await page;
  return { items: items.map((item) => ({ ...item, id: idOf(item) })), nextCursor };
}

const workloadQuery = defineQuery({
  ...CONSOLE,
  key: ['console', 'workload'],
  fetch: () => api.call('GET /api/operator/workload'),
});

export function useWorkload(): UseQueryResult<WorkloadView> {
  return useData(workloadQuery);
}

const queueQuery = definePagedQuery({
  ...CONSOLE,
  key: ['console', 'queue'],
  fetchPage: ({ kind }: { kind: QueueKind }, cursor) =>
    withIds(
      api.page('GET /api/operator/queue', { kind, cursor, limit: PAGE_SIZE }),
      ({ market }) => market.id,
    ),
});

export function useQueue(kind: QueueKind): PagedList<WithId<QueueEntryView>> {
  return usePagedData(queueQuery, { kind });
}

const reviewQuery = definePagedQuery({
  ...CONSOLE,
  key: ['console', 'review'],
  fetchPage: (_, cursor) =>
    withIds(
      api.page('GET /api/operator/review', { cursor, limit: PAGE_SIZE }),
      ({ market }) => market.id,
    ),
});

export function useReviewQueue(): PagedList<WithId<ReviewEntryView>> {
  return usePagedData(reviewQuery);
}

const reportCasesQuery = definePagedQuery({
  ...CONSOLE,
  key: ['console', 'reports'],
  fetchPage: ({ status }: { status: CaseStatus }, cursor) =>
    withIds(
      api.page('GET /api/operator/reports', { status, cursor }),
      ({ commentId, market }) => commentId ?? market.id,
    ),
});

export function useReportCases(status: CaseStatus): PagedList<WithId<ReportCaseView>> {
  return usePagedData(reportCasesQuery, { status });
}

const accountsQuery = defineQuery({
  ...CONSOLE,
  key: ['console', 'accounts'],
  fetch: ({ search }: { search: string }) =>
    api.call('GET /api/operator/accounts', { search, limit: search ? PAGE_SIZE : MAX_PAGE_SIZE }),
});

/** An empty search gives the suspended accounts. */
export function useAccounts(search: string): UseQueryResult<AccountView[]> {
  return useData(accountsQuery, { search });
}

const treasuryQuery = defineQuery({
  ...CONSOLE,
  key: ['console', 'treasury'],
  fetch: () => api.call('GET /api/operator/treasury'),
});

export function useTreasury(): UseQueryResult<TreasuryView> {
  return useData(treasuryQuery);
}

const freezeQuery = defineQuery({
  ...CONSOLE,
  key: ['console', 'freeze'],
  fetch: async () => (await api.call('GET /api/operator/freeze')).freeze,
  gcTime: 0,
});

export function useFreeze(): UseQueryResult<FreezeView | null> {
  return useData(freezeQuery);
}

const unknownPayoutsQuery = definePagedQuery({
  ...CONSOLE,
  key: ['console', 'unknown-payouts'],
  fetchPage: ({ settled }: { settled: boolean }, cursor) =>
    withIds(
      api.page('GET /api/operator/strays', { settled, cursor, limit: PAGE_SIZE }),
      ({ txSignature }) => txSignature,
    ),
});

export function useUnknownPayouts(settled: boolean): PagedList<WithId<StrayView>> {
  return usePagedData(unknownPayoutsQuery, { settled });
}

const suspenseQuery = definePagedQuery({
  ...CONSOLE,
  key: ['console', 'suspense'],
  fetchPage: ({ dust }: { dust: boolean }, cursor) =>
    withIds(
      api.page('GET /api/operator/suspense', { dust, cursor, limit: PAGE_SIZE }),
      ({ txSignature }) => txSignature,
    ),
});

export function useSuspense(dust: boolean): PagedList<WithId<SuspenseView>> {
  return usePagedData(suspenseQuery, { dust });
}

const pendingWithdrawalsQuery = definePagedQuery({
  ...CONSOLE,
  key: ['console', 'withdrawals'],
  fetchPage: (_, cursor) => api.page('GET /api/operator/withdrawals', { cursor }),
});

export function usePendingWithdrawals(): PagedList<PendingWithdrawalView> {
  return usePagedData(pendingWithdrawalsQuery);
}

const heldQueueQuery = definePagedQuery({
  ...CONSOLE,
  key: ['console', 'held-withdrawals'],
  fetchPage: (_, cursor) => api.page('GET /api/operator/held-withdrawals', { cursor }),
});

export function useHeldQueue(): PagedList<HeldWithdrawalView> {
  return usePagedData(heldQueueQuery);
}

const operatorLogQuery = definePagedQuery({
  ...CONSOLE,
  key: ['console', 'log'],
  fetchPage: (_, cursor) => api.page('GET /api/operator/actions', { cursor, limit: PAGE_SIZE }),
});

export function useOperatorLog(): PagedList<OperatorActionView> {
  return usePagedData(operatorLogQuery);
}

/** A report or an operator's action, which takes the reason. A failure may mean a stale screen too. */
export function useReasonedAction(
  send: (reason: string) => Promise<unknown>,
): UseMutationResult<unknown, Error, string> {
  return useMutation({
    mutationFn: (reason) => send(reason),
    onSettled: refreshLiveData,
  });
}
