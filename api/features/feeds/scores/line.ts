// A game's pool follows the betting line, so that the house never quotes a price known to be stale.
import { transitions, type ExchangeDraft } from '../../../exchange/index.ts';
import { ONE } from '../../../shared/money.ts';
import { marketIdFor } from './games.ts';
import { type GameRow } from './tables.ts';

/** Answers false while orders remain to be cancelled before the pool can move. */
export function followLine(
  draft: ExchangeDraft,
  before: GameRow,
  { homeChance }: GameRow,
): boolean {
  const marketId = marketIdFor(before._id);
  const market = draft.market(marketId);
  if (!market || market.payouts() || homeChance === null) return true;
  const line = [ONE - homeChance, homeChance];
  transitions.nameVoidPrices(market, line);
  return homeChance === before.homeChance || transitions.reprice(market, line);
}
