import * as engine from '../../engine/index.ts';
import type { Order, OrderChange, OrderRequest, Placement } from '../../engine/index.ts';
import { isRefusal, refuse, type Refusal } from '../../shared/errors.ts';
import { MAX_OPEN_ORDERS_PER_MARKET } from '../../shared/limits.ts';
import type { Offset } from '../../shared/markets/offsets.ts';
import type { CancelReason } from '../../shared/markets/trading.ts';
import type { Micros } from '../../shared/money.ts';
import { hasTripped } from '../breakers.ts';
import { EDITOR, type MarketDraft } from '../market-draft.ts';
import { creatorOf } from '../parties.ts';

const BREAKER_TRIPPED = refuse(
  'breaker_tripped',
  'Your breaker has tripped. No order of yours can rest until you arm it again or turn it off.',
);

/** Records an order's step, and pulls the orders of each maker whose breaker it trips. */
function record(market: MarketDraft, placed: Placement, isStored: boolean): Readonly<Order> {
  const editor = market[EDITOR];
  editor.record(placed.effects, isStored ? placed.order : undefined);
  const tripped = editor.breakers.count(placed.effects.activity);
  if (tripped.length > 0) {
    const { state, draft } = editor;
    editor.record(engine.pullOrders(state, tripped, draft.now, MAX_OPEN_ORDERS_PER_MARKET));
  }
  return placed.order;
}

/** Fills what it can of an order whose account has `cash` free, and rests what may rest. */
export function fill(
  market: MarketDraft,
  request: OrderRequest,
  cash: Micros,
  earlier?: Order,
): Readonly<Order> | Refusal {
  const editor = market[EDITOR];
  const mayRest = request.timeInForce === 'gtc' || request.timeInForce === 'post_only';
  if (mayRest && hasTripped(editor.breakers.get(request.accountId))) return BREAKER_TRIPPED;
  const placed = engine.placeOrder(editor.state, request, cash, editor.draft.now, earlier);
  if (isRefusal(placed)) return placed;
  if (!market.row.rulesLocked && request.accountId !== creatorOf(market.row))
    editor.set({ rulesLocked: true });
  return record(market, placed, earlier !== undefined);
}

/** Gives a resting order new terms, for an account that has `cash` free. */
export function amendOrder(
  market: MarketDraft,
  order: Order,
  change: OrderChange,
  cash: Micros,
): Readonly<Order> | Refusal {
  const { state, draft } = market[EDITOR];
  const amended = engine.amendOrder(state, order, change, cash, draft.now);
  return isRefusal(amended) ? amended : record(market, amended, true);
}

/** Takes an order out of the book. Nothing happens if it is not there. */
export function cancel(
  market: MarketDraft,
  accountId: string,
  orderId: string,
  reason: CancelReason,
): void {
  const editor = market[EDITOR];
  editor.record(engine.cancelOrder(editor.state, accountId, orderId, editor.draft.now, reason));
}

/** Pays what an account's shares are sure to pay. Nobody gets ahead of a void that may be coming. */
export function redeem(market: MarketDraft, accountId: string): Offset | Refusal {
  const { status, proposal, halted } = market.row;
  if (status !== 'resolved' && proposal) {
    return refuse('already_proposed', 'A result is proposed, so these shares wait for it.');
  }
  if (halted) return refuse('trading_halted', 'This market is paused.');
  const editor = market[EDITOR];
  const redeemed = engine.redeemOffset(editor.state, accountId, editor.draft.now);
  if (isRefusal(redeemed)) return redeemed;
  editor.record(redeemed.effects);
  return redeemed.offset;
}
