import type { OrderRequest, OrderSize } from '../../engine/index.ts';
import { findOutcome, type MarketRow } from '../../exchange/index.ts';
import type { OrderTerms } from '../../shared/endpoints/orders.ts';
import { isRefusal, refuseField, type Refusal } from '../../shared/errors.ts';
import type { Time } from '../../shared/time.ts';

export type NewOrder = OrderTerms & { id: string; marketVersion?: number | undefined };

function sizeOf({ amount, shares }: OrderTerms): OrderSize {
  if (amount !== undefined) return { amount };
  return shares !== undefined ? { shares } : { all: true };
}

/** Puts an order, as the API takes it, into the engine's terms. */
export function toRequest(
  accountId: string,
  order: NewOrder,
  market: MarketRow,
  now: Time,
): OrderRequest | Refusal {
  const outcome = findOutcome(market, order.outcome);
  if (isRefusal(outcome)) return outcome;
  const expiresAt = order.expiresAt?.getTime() ?? null;
  if (expiresAt !== null && expiresAt <= now) {
    return refuseField('expiresAt', 'expiresAt must be in the future.');
  }
  return {
    id: order.id,
    accountId,
    outcome,
    position: order.position,
    side: order.side,
    size: sizeOf(order),
    limitPrice: order.limitPrice ?? null,
    worstAveragePrice: order.maxPrice ?? order.minPrice ?? null,
    timeInForce: order.timeInForce ?? (order.limitPrice === undefined ? 'ioc' : 'gtc'),
    expiresAt,
  };
}

/** What the engine still finds invalid in a request is its size. */
export function namingField(refusal: Refusal, order: Pick<OrderTerms, 'amount'>): Refusal {
  if (refusal.refused !== 'invalid') return refusal;
  return refuseField(order.amount === undefined ? 'shares' : 'amount', refusal.message);
}
