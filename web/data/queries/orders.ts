import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import type { Input } from '#shared/client/http';
import { fromDecimal } from '#shared/money';
import type { OrderView } from '#shared/views';
import { api } from '../api/client.ts';
import { defineQuery, type SingleQuery } from '../cache/defineQuery.ts';
import { fetchAllPages } from '../cache/paging.ts';
import { refreshAfterTrade } from '../cache/refresh.ts';
import { inMarket } from '../offline/inMarket.ts';

export type OrderRequest = Omit<Input<'POST /api/orders'>, 'id'>;

function openOrdersWith(orders: OrderView[], order: OrderView): OrderView[] {
  if (order.status !== 'open') return orders.filter(({ id }) => id !== order.id);
  const listed = orders.find(({ id }) => id === order.id);
  if (!listed) return [order, ...orders];
  if (fromDecimal(order.filledShares) < fromDecimal(listed.filledShares)) return orders;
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
