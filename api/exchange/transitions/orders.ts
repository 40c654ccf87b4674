import { cancelOrder, placeOrder, type Order, type OrderRequest } from '../../engine/index.ts';
import { isRefusal, type Refusal } from '../../shared/errors.ts';
import type { CancelReason } from '../../shared/markets/trading.ts';
import type { Micros } from '../../shared/money.ts';
import { EDITOR, type MarketDraft } from '../market-draft.ts';
import { creatorOf } from '../parties.ts';

/** Fills what it can of an order whose account has `cash` free, and rests what may rest. */
export function fill(
  market: MarketDraft,
  request: OrderRequest,
  cash: Micros,
  earlier?: Order,
): Readonly<Order> | Refusal {
  const editor = market[EDITOR];
  const placed = placeOrder(editor.state, request, cash, editor.draft.now, earlier);
  if (isRefusal(placed)) return placed;
  editor.record(placed.effects, earlier && placed.order);
  if (!market.row.rulesLocked && request.accountId !== creatorOf(market.row))
    editor.set({ rulesLocked: true });
  return placed.order;
}

/** Takes an order out of the book. Nothing happens if it is not there. */
export function cancel(
  market: MarketDraft,
  accountId: string,
  orderId: string,
  reason: CancelReason,
): void {
  const editor = market[EDITOR];
  editor.record(cancelOrder(editor.state, accountId, orderId, editor.draft.now, reason));
}
