// A market's chart, book and trades. The book and trades stay current under `useLiveMarket`.
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { ChartRange } from '#shared/trading';
import type { BookView, PricePointView, TradeView } from '#shared/views';
import { api } from './api.ts';
import { keys } from './keys.ts';
import { usePagedList, type PagedList } from './paging.ts';
import type { QueryOf } from './queryClient.ts';

const TRADES_PAGE_SIZE = 30;

export function priceHistoryQuery(marketId: string, range: ChartRange): QueryOf<PricePointView[]> {
  return {
    queryKey: keys.inMarket(marketId).history(range),
    queryFn: ({ signal }) =>
      api.call('GET /api/markets/:marketId/history', { marketId, range }, { signal }),
    staleTime: 60_000,
  };
}

/** The last range stays, as `isPlaceholderData`, until the next arrives. */
export function usePriceHistory(
  marketId: string,
  range: ChartRange,
): UseQueryResult<PricePointView[]> {
  return useQuery<PricePointView[]>({
    ...priceHistoryQuery(marketId, range),
    placeholderData: (previous, query) =>
      query?.queryKey.includes(marketId) ? previous : undefined,
  });
}

export function useBook(marketId: string, outcomeId: string): UseQueryResult<BookView> {
  return useQuery({
    queryKey: keys.inMarket(marketId).book(outcomeId),
    queryFn: ({ signal }) =>
      api.call('GET /api/markets/:marketId/book', { marketId, outcome: outcomeId }, { signal }),
  });
}

export function useTrades(marketId: string): PagedList<TradeView> {
  return usePagedList({
    queryKey: keys.inMarket(marketId).trades,
    fetchPage: (cursor, signal) =>
      api.page(
        'GET /api/markets/:marketId/trades',
        { marketId, cursor, limit: TRADES_PAGE_SIZE },
        { signal },
      ),
  });
}
