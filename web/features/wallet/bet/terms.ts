import { MIN_BUY } from '#shared/limits';
import { fromDecimal, toDecimal, type Micros } from '#shared/money';
import type { Position } from '#shared/trading';
import type { MarketView, QuoteView } from '#shared/views';
import { readAmount, type TypedAmount } from '../../../ui/amount.ts';

export interface Choice {
  outcomeId: string;
  position: Position;
}

const PRICE_STEP = 100n;

export function readBetAmount(typed: string): TypedAmount {
  const { value, error } = readAmount(typed, 'it');
  if (error) return { error: `Invalid amount: ${error}.` };
  if (value !== undefined && value < MIN_BUY) {
    return { error: 'Invalid amount: it must be equal to or greater than 0.01 USDC.' };
  }
  return { value };
}

/** The quote's average to 4 decimals, and the most that the trader accepts: 2% above it. */
export function pricesOf(quote: QuoteView): { pricePerShare: string; maxPrice: string } {
  const average = fromDecimal(quote.averagePrice);
  return {
    pricePerShare: toDecimal(((average + PRICE_STEP / 2n) / PRICE_STEP) * PRICE_STEP),
    maxPrice: toDecimal((average * 102n + 99n) / 100n),
  };
}

/** The market's page with this bet filled in. */
export function betPath(marketId: string, choice: Choice, amount: Micros | undefined): string {
  const query = new URLSearchParams({ outcome: choice.outcomeId, position: choice.position });
  if (amount !== undefined) query.set('amount', toDecimal(amount));
  return `/market/${encodeURIComponent(marketId)}?${query.toString()}`;
}

/** With two outcomes, NO on one is YES on the other, and is shown as that. */
export function plainChoice({ outcomes }: MarketView, { outcomeId, position }: Choice): Choice {
  const other = outcomes.find(({ id }) => id !== outcomeId);
  const mirrors = other && outcomes.length === 2 && position === 'no';
  return mirrors ? { outcomeId: other.id, position: 'yes' } : { outcomeId, position };
}
