import { fromDecimal } from '#shared/money';
import type { OrderView } from '#shared/views';
import { formatShares, formatTickCents } from '../../../ui/text/format.ts';
import { describeCancelled, describeFill, type PaymentResult } from '../../funding/index.ts';

/** What an order really did, which may differ a little from its quote. */
export function describeOrder(order: OrderView, label: string): PaymentResult {
  const { side, filledAmount: amount, filledShares: shares, averagePrice: price } = order;
  const filled =
    fromDecimal(shares) > 0n && describeFill(side, { ...order, amount, shares, price }, label);
  if (order.status !== 'open' || !order.limitPrice) {
    return (
      filled || {
        tone: 'failure',
        title: 'Order not filled',
        description: `Nothing traded.${describeCancelled(order)}`,
      }
    );
  }
  const resting = `Your order to ${side} ${formatShares(order.remainingShares)} shares of ${label} at ${formatTickCents(order.limitPrice)} is in the book.`;
  const description = filled
    ? `${filled.description} ${resting}`
    : resting + describeCancelled(order);
  return { tone: 'success', title: 'Order placed', description };
}
