import { repricePool } from '../../engine/index.ts';
import { MAX_MAKERS_PER_ORDER } from '../../shared/limits.ts';
import type { Micros } from '../../shared/money.ts';
import { EDITOR, type MarketDraft } from '../market-draft.ts';

/**
 * Moves an unresolved market's pool to these prices with no trade, after cancelling the orders that
 * they pass. Until it answers true, it needs calling again in a later batch.
 */
export function reprice(market: MarketDraft, prices: Micros[]): boolean {
  const editor = market[EDITOR];
  const { effects, done } = repricePool(
    editor.state,
    prices,
    editor.draft.now,
    MAX_MAKERS_PER_ORDER,
  );
  editor.record(effects);
  if (done) editor.recordNewPool();
  return done;
}
