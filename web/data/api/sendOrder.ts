import type { Input } from '#shared/client/http';
import type { OrderView } from '#shared/views';
import type { AccountId } from '../session/account.ts';
import { api, hasStatus } from './client.ts';
import { newRequestId } from './requestId.ts';

export type OrderRequest = Omit<Input<'POST /api/orders'>, 'id'>;

/** The same order after this long is taken as a new wish, not as a retry. */
const RETRY_WINDOW_MS = 10 * 60_000;

/** Orders that were sent and may or may not have been placed. */
const unanswered = new Map<string, { id: string; sentAt: number }>();

/** Leaves out the price bounds: if the first try filled, it moved the quote that they come from. */
function intentOf(accountId: AccountId, order: OrderRequest): string {
  const { marketId, outcome, side, position, amount, shares, all, limitPrice, timeInForce } = order;
  return JSON.stringify([
    accountId,
    marketId,
    outcome,
    side,
    position,
    amount,
    shares,
    all,
    limitPrice,
    timeInForce,
  ]);
}

/** The id of an earlier try of this order that got no answer. */
export function unansweredId(accountId: AccountId, order: OrderRequest): string | undefined {
  const earlier = unanswered.get(intentOf(accountId, order));
  return earlier && Date.now() - earlier.sentAt < RETRY_WINDOW_MS ? earlier.id : undefined;
}

async function place(id: string, order: OrderRequest): Promise<OrderView> {
  try {
    return await api.call('POST /api/orders', { ...order, id });
  } catch (error) {
    if (!hasStatus(error, 409) || error.code !== 'id_reused') throw error;
    return api.call('GET /api/orders/:id', { id });
  }
}

/** Places an order. Sent again after a lost answer, it carries the same id and so trades once. */
export async function sendOrder(accountId: AccountId, order: OrderRequest): Promise<OrderView> {
  const intent = intentOf(accountId, order);
  const id = unansweredId(accountId, order) ?? newRequestId();
  unanswered.set(intent, { id, sentAt: Date.now() });
  try {
    const placed = await place(id, order);
    unanswered.delete(intent);
    return placed;
  } catch (error) {
    // Only these say that no order has the id. A 429, say, tells nothing of an earlier try.
    if (hasStatus(error, 404, 409)) unanswered.delete(intent);
    throw error;
  }
}
