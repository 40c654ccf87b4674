import {
  skipToken,
  useMutation,
  useQuery,
  type UseMutationResult,
  type UseQueryResult,
} from '@tanstack/react-query';
import type { OrderView } from '#shared/views';
import { api } from './api.ts';
import { keys, type AccountId } from './keys.ts';
import { fetchAllPages } from './paging.ts';
import type { QueryOf } from './queryClient.ts';
import { refreshAfterTrade } from './refresh.ts';
import { sendOrder, type OrderRequest } from './sendOrder.ts';
import { useAccountId } from './session.ts';

export type { OrderRequest };

export function openOrdersQuery(accountId: AccountId, marketId?: string): QueryOf<OrderView[]> {
  const filter = { marketId, status: 'open' } as const;
  return {
    queryKey: keys.account(accountId).openOrders({ marketId: marketId ?? null }),
    queryFn: accountId
      ? ({ signal }) =>
          fetchAllPages((paging) =>
            api.page('GET /api/orders', { ...filter, ...paging }, { signal }),
          )
      : skipToken,
  };
}

/** Every resting order, or those in one market, newest first. */
export function useOpenOrders(marketId?: string): UseQueryResult<OrderView[]> {
  return useQuery(openOrdersQuery(useAccountId(), marketId));
}

/** Takes no id: trying again after a lost answer reuses the first one by itself. */
export function usePlaceOrder(): UseMutationResult<OrderView, Error, OrderRequest> {
  const accountId = useAccountId();
  return useMutation({
    mutationFn: (order) => sendOrder(accountId, order),
    // A refusal also calls for it, as it means that the screen was out of date.
    onSettled: (_placed, _error, { marketId }) => refreshAfterTrade(marketId),
  });
}

/** Takes the order's id. */
export function useCancelOrder(): UseMutationResult<OrderView, Error, string> {
  return useMutation({
    mutationFn: (id) => api.call('DELETE /api/orders/:id', { id }),
    onSuccess: ({ marketId }) => refreshAfterTrade(marketId),
  });
}
