import { skipToken, useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { ChartRange } from '#shared/trading';
import type { PortfolioView, PositionView, TransactionView, ValuePointView } from '#shared/views';
import { api, hasStatus } from './api.ts';
import { keys } from './keys.ts';
import { fetchAllPages, usePagedList, type PagedList } from './paging.ts';
import { useAccountId } from './session.ts';

const PORTFOLIO_RETRIES = 3;
const TRANSACTIONS_PAGE_SIZE = 10;
/** Values move with markets that no cached position may name, so a new screen reads them again. */
const VALUE_STALE_MS = 2_000;

export function usePortfolio(): UseQueryResult<PortfolioView> {
  const accountId = useAccountId();
  return useQuery({
    queryKey: keys.account(accountId).portfolio,
    queryFn: accountId ? ({ signal }) => api.call('GET /api/portfolio', {}, { signal }) : skipToken,
    retry: (failures, error) => failures < PORTFOLIO_RETRIES && !hasStatus(error, 401),
    staleTime: VALUE_STALE_MS,
  });
}

export interface PositionFilter {
  status: PositionView['status'];
  marketId?: string;
}

/** The whole list, not a page of it. */
export function usePositions(filter: PositionFilter): UseQueryResult<PositionView[]> {
  const accountId = useAccountId();
  return useQuery({
    queryKey: keys.account(accountId).positions(filter),
    queryFn: accountId
      ? ({ signal }) =>
          fetchAllPages((paging) =>
            api.page('GET /api/portfolio/bets', { ...filter, ...paging }, { signal }),
          )
      : skipToken,
  });
}

export function useTransactions(): PagedList<TransactionView> {
  const accountId = useAccountId();
  return usePagedList({
    queryKey: keys.account(accountId).transactions,
    fetchPage: (cursor, signal) =>
      api.page(
        'GET /api/portfolio/transactions',
        { cursor, limit: TRANSACTIONS_PAGE_SIZE },
        { signal },
      ),
    enabled: accountId !== null,
    staleTime: VALUE_STALE_MS,
  });
}

/** The last range stays, as `isPlaceholderData`, until the next arrives. */
export function useValueHistory(range: ChartRange): UseQueryResult<ValuePointView[]> {
  const accountId = useAccountId();
  return useQuery<ValuePointView[]>({
    queryKey: keys.account(accountId).valueHistory(range),
    queryFn: accountId
      ? ({ signal }) => api.call('GET /api/portfolio/history', { range }, { signal })
      : skipToken,
    placeholderData: (previous, query) =>
      query?.queryKey.includes(accountId) ? previous : undefined,
    staleTime: VALUE_STALE_MS,
  });
}
