// What follows from an order and its quote.
import { fromDecimal, toDecimal, valueAt, type Micros } from '#shared/money';
import type { QuoteView } from '#shared/views';
import type { OrderRequest } from '../../../data/queries/orders.ts';

export interface Quoted {
  terms: OrderRequest;
  quote: QuoteView;
}

const TOLERANCE_PERCENT = 2n;

/** The worst average price at which a market order may fill. */
export function worstPrice({ terms, quote }: Quoted): Micros {
  const average = fromDecimal(quote.averagePrice);
  const room = (average * TOLERANCE_PERCENT) / 100n;
  return terms.side === 'buy' ? average + room : average - room;
}

/** The order to send: it cannot fill much worse than was shown. A limit is its own bound. */
export function bounded(quoted: Quoted): OrderRequest {
  const { terms } = quoted;
  if (terms.limitPrice) return terms;
  const bound = toDecimal(worstPrice(quoted));
  return terms.side === 'buy' ? { ...terms, maxPrice: bound } : { ...terms, minPrice: bound };
}

/** The shares and dollars of the whole order, once its resting part has filled too. */
export function totalsOf({ terms, quote }: Quoted): { shares: Micros; dollars: Micros } {
  const resting = fromDecimal(quote.restingShares);
  const later =
    terms.side === 'buy'
      ? fromDecimal(quote.reserved)
      : valueAt(resting, fromDecimal(String(terms.limitPrice ?? 0)));
  return {
    shares: fromDecimal(quote.shares) + resting,
    dollars: fromDecimal(quote.amount) + later,
  };
}
