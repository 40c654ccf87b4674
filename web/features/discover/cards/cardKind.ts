import { isYesNo } from '#shared/markets/outcomes';
import type { MarketView } from '#shared/views';

export type CardKind = 'multi-option' | 'head-to-head' | 'yes-no' | 'single';

/** "vs" only as a word, or a market on EVs would be a match. */
const MATCHUP = /\bvs\b|championship|super\s+bowl/i;

export function cardKind(market: Pick<MarketView, 'title' | 'category' | 'outcomes'>): CardKind {
  if (market.outcomes.length > 2) return 'multi-option';
  if (!isYesNo(market)) return 'single';
  const isSportsLike = market.category.slug === 'sports' || MATCHUP.test(market.title);
  return isSportsLike ? 'head-to-head' : 'yes-no';
}
