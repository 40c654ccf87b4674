import { skipToken, useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { ChartRange } from '#shared/trading';
import type { PortfolioView, PositionView, TransactionView, ValuePointView } from '#shared/views';
import { api, hasStatus } from './api.ts';
import { keys, type AccountId } from './keys.ts';
import { isOffline } from './offline/connection.ts';
import { fetchAllPages, usePagedList, type PagedList, type PagedOptions } from './paging.ts';
import type { QueryOf } from './queryClient.ts';
import { useAccountId } from './session.ts';

const PORTFOLIO_RETRIES = 3;
const TRANSACTIONS_PAGE_SIZE = 10;
/** Values move with markets that no cached position may name, so a new screen reads them again. */
const VALUE_STALE_MS = 2_000;

export function portfolioQuery(accountId: AccountId): QueryOf<PortfolioView> {
  return {
    queryKey: keys.account(accountId).portfolio,
    queryFn: accountId ? ({ signal }) => api.call('GET /api/portfolio', {}, { signal }) : skipToken,
    staleTime: VALUE_STALE_MS,
  };
}

export const retryPortfolio = (failures: number, error: Error): boolean =>
  failures < PORTFOLIO_RETRIES && !hasStatus(error, 401) && !isOffline();

export function usePortfolio(): UseQueryResult<PortfolioView> {
  return useQuery({ ...portfolioQuery(useAccountId()), retry: retryPortfolio });
}

export interface PositionFilter {
  status: PositionView['status'];
  marketId?: string;
}

export function positionsQuery(
  accountId: AccountId,
  filter: PositionFilter,
): QueryOf<PositionView[]> {
  return {
    queryKey: keys.account(accountId).positions(filter),
    queryFn: accountId
      ? ({ signal }) =>
          fetchAllPages((paging) =>
            api.page('GET /api/portfolio/bets', { ...filter, ...paging }, { signal }),
          )
      : skipToken,
  };
}

/** The whole list, not a page of it. */
export function usePositions(
  filter: PositionFilter,
  { enabled = true } = {},
): UseQueryResult<PositionView[]> {
  return useQuery({ ...positionsQuery(useAccountId(), filter), enabled });
}

export function transactionsList(accountId: AccountId): PagedOptions<TransactionView> {
  return {
    queryKey: keys.account(accountId).transactions,
    fetchPage: (cursor, signal) =>
      api.page(
        'GET /api/portfolio/transactions',
        { cursor, limit: TRANSACTIONS_PAGE_SIZE },
        { signal },
      ),
    enabled: accountId !== null,
    staleTime: VALUE_STALE_MS,
  };
}

export function useTransactions(): PagedList<TransactionView> {
  return usePagedList(transactionsList(useAccountId()));
}

export function valueHistoryQuery(
  accountId: AccountId,
  range: ChartRange,
): QueryOf<ValuePointView[]> {
  return {
    queryKey: keys.account(accountId).valueHistory(range),
    queryFn: accountId
      ? ({ signal }) => api.call('GET /api/portfolio/history', { range }, { signal })
      : skipToken,
    staleTime: VALUE_STALE_MS,
  };
}

/** The last range stays, as `isPlaceholderData`, until the next arrives. */
export function useValueHistory(range: ChartRange): UseQueryResult<ValuePointView[]> {
  const accountId = useAccountId();
  return useQuery<ValuePointView[]>({
    ...valueHistoryQuery(accountId, range),
    placeholderData: (previous, query) =>
      query?.queryKey.includes(accountId) ? previous : undefined,
  });
}
