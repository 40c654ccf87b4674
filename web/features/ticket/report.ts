import { fromDecimal } from '#shared/money';
import type { OrderView } from '#shared/views';
import { formatDollars, formatShares, formatTickCents } from '../../ui/format.ts';
import type { ToastText } from '../../ui/toast.ts';

/** What an order really did, which may differ a little from its quote. */
export function reportOf(order: OrderView, label: string): ToastText {
  const isBuy = order.side === 'buy';
  const sentences: string[] = [];
  if (fromDecimal(order.filledShares) > 0n) {
    const shares = `${formatShares(order.filledShares)} shares of ${label}`;
    const cost = `${formatTickCents(order.averagePrice)} for ${formatDollars(order.filledAmount)}`;
    sentences.push(`${isBuy ? 'Bought' : 'Sold'} ${shares} at ${cost}.`);
  }
  if (order.status === 'open' && order.limitPrice) {
    const shares = `${formatShares(order.remainingShares)} shares of ${label}`;
    const price = formatTickCents(order.limitPrice);
    sentences.push(`Your order to ${order.side} ${shares} at ${price} is in the book.`);
    return { title: 'Order placed', description: sentences.join(' ') };
  }
  if (sentences.length === 0) return { title: 'Order not filled', description: 'Nothing traded.' };
  return { title: isBuy ? 'Bet placed' : 'Shares sold', description: sentences.join(' ') };
}
