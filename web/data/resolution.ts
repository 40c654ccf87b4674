import {
  skipToken,
  useMutation,
  useQuery,
  type UseMutationResult,
  type UseQueryResult,
} from '@tanstack/react-query';
import type { Input } from '#shared/client';
import type { DisputeView, MarketView, StandingView } from '#shared/views';
import { api } from './api.ts';
import { storeMarket } from './creation.ts';
import { keys, type AccountId } from './keys.ts';
import { usePagedList, type PagedList } from './paging.ts';
import type { QueryOf } from './queryClient.ts';
import { refreshAfterTrade } from './refresh.ts';
import { useAccountId } from './session.ts';

const DISPUTES_PAGE_SIZE = 5;

export type ResultTerms = Omit<Input<'POST /api/markets/:marketId/resolution'>, 'marketId'>;

/** Read anew by each screen that shows it, since a cool-down ends with no message. */
export function useStanding(marketId: string): UseQueryResult<StandingView> {
  return useQuery({
    queryKey: keys.account(useAccountId()).standing(marketId),
    queryFn: () => api.call('GET /api/markets/:marketId/resolution', { marketId }),
    staleTime: 0,
  });
}

export function useDisputes(marketId: string): PagedList<DisputeView> {
  return usePagedList({
    queryKey: keys.inMarket(marketId).disputes,
    fetchPage: (cursor, signal) =>
      api.page(
        'GET /api/markets/:marketId/disputes',
        { marketId, cursor, limit: DISPUTES_PAGE_SIZE },
        { signal },
      ),
  });
}

export function heldProposalsQuery(accountId: AccountId): QueryOf<MarketView[]> {
  return {
    queryKey: keys.account(accountId).proposals,
    queryFn: accountId ? () => api.call('GET /api/portfolio/proposals') : skipToken,
  };
}

/** The markets held in which a result is proposed or disputed, the nearest deadline first. */
export function useHeldProposals(): UseQueryResult<MarketView[]> {
  return useQuery(heldProposalsQuery(useAccountId()));
}

/** A creator's proposal, or an operator's ruling. */
export function useSendResult(marketId: string): UseMutationResult<MarketView, Error, ResultTerms> {
  return useMutation({
    mutationFn: (terms) =>
      api.call('POST /api/markets/:marketId/resolution', { marketId, ...terms }),
    onSuccess: storeMarket,
  });
}

/** Takes the reason. */
export function useDispute(marketId: string): UseMutationResult<DisputeView, Error, string> {
  return useMutation({
    mutationFn: (reason) => api.call('POST /api/markets/:marketId/disputes', { marketId, reason }),
    onSettled: () => refreshAfterTrade(marketId),
  });
}
