// An order that is too large for the market can wait in the book, near today's price.
import { feeOn } from '#shared/markets/pricing';
import { CENT, fromDecimal, min, ONE, type Micros } from '#shared/money';
import { asLimitCents, type Draft } from './draft.ts';
import type { Quoted } from './quoted.ts';
import { sharesText } from './terms.ts';

const MAX_CONCESSION = 2n * CENT;
const MAX_CONCESSION_PERCENT = 5n;

export interface LimitOffer {
  price: Micros;
  change: Partial<Draft>;
}

/** A buy keeps within its dollars, even if all of it trades at once and pays the fee. */
export function limitOfferFor(draft: Draft, { terms, quote }: Quoted, feeRate: string): LimitOffer {
  const before = fromDecimal(quote.priceBefore);
  const concession = min(MAX_CONCESSION, (before * MAX_CONCESSION_PERCENT) / 100n);
  const limitCents = asLimitCents(draft.side === 'buy' ? before + concession : before - concession);
  const price = fromDecimal(limitCents) / 100n;
  if (terms.amount === undefined) return { price, change: { kind: 'limit', limitCents } };
  const dearest = price + feeOn(ONE, price, fromDecimal(feeRate));
  const shares = sharesText((fromDecimal(String(terms.amount)) * ONE) / dearest);
  return { price, change: { kind: 'limit', limitCents, shares } };
}
