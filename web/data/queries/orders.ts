import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import type { Input } from '#shared/client/http';
import type { RedemptionView } from '#shared/endpoints/orders';
import type { BreakerView } from '#shared/endpoints/programs';
import { fromDecimal } from '#shared/money';
import type { OrderView } from '#shared/views';
import { api } from '../api/client.ts';
import { newRequestId } from '../api/requestId.ts';
import { defineQuery, type SingleQuery } from '../cache/defineQuery.ts';
import { fetchAllPages } from '../cache/paging.ts';
import { refresh, refreshAfterTrade } from '../cache/refresh.ts';
import { inMarket } from '../offline/inMarket.ts';

export type OrderRequest = Omit<Input<'POST /api/orders'>, 'id'>;

function openOrdersWith(orders: OrderView[], order: OrderView): OrderView[] {
  if (order.status !== 'open') return orders.filter(({ id }) => id !== order.id);
  const listed = orders.find(({ id }) => id === order.id);
  if (!listed) return [order, ...orders];
  if (fromDecimal(order.filledShares) < fromDecimal(listed.filledShares)) return orders;
  if ((order.amendments ?? 0) < (listed.amendments ?? 0)) return orders;
  return orders.map((each) => (each === listed ? order : each));
}

/** Every resting order, or those in one market, newest first. */
export const openOrdersQuery: SingleQuery<{ marketId?: string }, OrderView[]> = defineQuery({
  scope: 'account',
  key: ({ marketId }: { marketId?: string }) => ['open-orders', { marketId: marketId ?? null }],
  fetch: (params, request) =>
    fetchAllPages((paging) =>
      api.page('GET /api/orders', { ...params, status: 'open', ...paging }, request),
    ),
  offline: {
    hasFigures: true,
    prefetch: [{}],
    derive: async ({ marketId }, store) =>
      marketId ? inMarket(await store.read(openOrdersQuery, {}), marketId) : undefined,
  },
  live: { order: ({ type, ...order }, { patch }) => patch((open) => openOrdersWith(open, order)) },
});

/** Takes the order's id. */
export function useCancelOrder(): UseMutationResult<OrderView, Error, string> {
  return useMutation({
    mutationFn: (id) => api.call('DELETE /api/orders/:id', { id }),
    onSuccess: ({ marketId }) => refreshAfterTrade(marketId),
  });
}

type Amendment = Omit<Input<'PATCH /api/orders/:orderId'>, 'id'>;

export function useAmendOrder(): UseMutationResult<OrderView, Error, Amendment> {
  return useMutation({
    mutationFn: (terms) => api.call('PATCH /api/orders/:orderId', { ...terms, id: newRequestId() }),
    onSuccess: ({ marketId }) => refreshAfterTrade(marketId),
  });
}

/** Takes the market's id. */
export function useRedeem(): UseMutationResult<RedemptionView, Error, string> {
  return useMutation({
    mutationFn: (marketId) =>
      api.call('POST /api/markets/:marketId/redemption', { marketId, id: newRequestId() }),
    onSuccess: (_, marketId) => refreshAfterTrade(marketId),
  });
}

export const breakerQuery = defineQuery({
  scope: 'account',
  key: ['breaker'],
  fetch: (_, request) => api.call('GET /api/breaker', {}, request),
});

export function useArmBreaker(): UseMutationResult<BreakerView, Error, Input<'PUT /api/breaker'>> {
  return useMutation({
    mutationFn: (limit) => api.call('PUT /api/breaker', limit),
    onSuccess: () => refresh(breakerQuery),
  });
}
