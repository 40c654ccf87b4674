// A game's pool follows the betting line, so that the house never quotes a price known to be stale.
import { isDeepStrictEqual } from 'node:util';
import { transitions, type ExchangeDraft } from '../../../exchange/index.ts';
import { marketIdFor, pricesOf } from './games.ts';
import { type GameRow } from './tables.ts';

/** Answers false while orders remain to be cancelled before the pool can move. */
export function followLine(draft: ExchangeDraft, before: GameRow, after: GameRow): boolean {
  const marketId = marketIdFor(before._id);
  const market = draft.market(marketId);
  const line = pricesOf(after);
  if (!market || market.payouts() || !line) return true;
  transitions.nameVoidPrices(market, line);
  return isDeepStrictEqual(line, pricesOf(before)) || transitions.reprice(market, line);
}
