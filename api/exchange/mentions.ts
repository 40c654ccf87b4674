import { outcomeLabel } from '../shared/markets/outcomes.ts';
import type { Position } from '../shared/markets/trading.ts';
import { describeOutcome } from './outcomes.ts';
import type { MarketRow } from './tables.ts';

/** `Yes`, `Chiefs` or `No · Chiefs`, as the screens have it. */
export function labelOf(market: MarketRow, outcome: number, position?: Position): string {
  return outcomeLabel(describeOutcome(market, outcome), position, market.outcomeNames.length);
}

/** The part of a notice that names its market and leads there. */
export function aboutMarket({ _id, title }: MarketRow): { subject: string; path: string } {
  return { subject: title, path: `/market/${_id}` };
}

interface Place {
  marketId: string;
  marketTitle: string;
  outcomeCount: number;
  outcomeId: string;
  outcomeName: string;
}

/** The fields with which an answer names an outcome, so that a list needs no other call. */
export function placeOf(market: MarketRow, outcome: number): Place {
  const { id: outcomeId, name: outcomeName } = describeOutcome(market, outcome);
  const outcomeCount = market.outcomeNames.length;
  return { marketId: market._id, marketTitle: market.title, outcomeCount, outcomeId, outcomeName };
}
