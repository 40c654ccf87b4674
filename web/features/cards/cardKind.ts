import type { MarketView } from '#shared/views';
import { isYesNo } from '../../ui/outcomes.ts';

export type CardKind = 'multi-option' | 'head-to-head' | 'yes-no' | 'single';

/** "vs" only as a word, or a market on EVs would be a match. */
const CONTEST = /\bvs\b|championship|super\s+bowl/i;

export function cardKind(market: Pick<MarketView, 'title' | 'category' | 'outcomes'>): CardKind {
  if (market.outcomes.length > 2) return 'multi-option';
  if (!isYesNo(market)) return 'single';
  const isSportsLike = market.category.slug === 'sports' || CONTEST.test(market.title);
  return isSportsLike ? 'head-to-head' : 'yes-no';
}
