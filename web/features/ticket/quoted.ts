// What follows from an order and its quote.
import { abs, CENT, fromDecimal, ONE, toDecimal, valueAt, type Micros } from '#shared/money';
import type { QuoteView } from '#shared/views';
import type { OrderRequest } from '../../data/orders.ts';

export interface Quoted {
  terms: OrderRequest;
  quote: QuoteView;
}

const TOLERANCE_PERCENT = 2n;
const LARGE_MOVE = 5n * CENT;
/** A long shot can cost far more than its price while moving only a cent or two. */
const LARGE_SLIPPAGE_PERCENT = 10n;
const SIZEABLE_ORDER = 100n * ONE;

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

export function hasLargeImpact(quote: QuoteView): boolean {
  if (fromDecimal(quote.amount) < CENT) return false;
  const before = fromDecimal(quote.priceBefore);
  const slippage = abs(fromDecimal(quote.averagePrice) - before);
  return (
    abs(fromDecimal(quote.priceAfter) - before) >= LARGE_MOVE ||
    (fromDecimal(quote.amount) >= ONE && slippage * 100n >= before * LARGE_SLIPPAGE_PERCENT)
  );
}

export function takesMostCash(quoted: Quoted, cash: Micros | undefined): boolean {
  const { dollars } = totalsOf(quoted);
  if (quoted.terms.side === 'sell' || cash === undefined) return false;
  return dollars >= SIZEABLE_ORDER && 2n * dollars > cash;
}
