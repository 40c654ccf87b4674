// Which market stands where on home.
import type { HighlightsView, MarketView, RecapView } from '#shared/views';

export const ROWS_AT_FIRST = 3;

export interface Group {
  slug: string;
  markets: MarketView[];
}

export const hasVolume = ({ volume }: MarketView): boolean => volume !== '0';

/** A market goes to the first that has it of the recap, the host's pins, the top movers and the rest. */
export function withoutRepeats(highlights?: HighlightsView, recap?: RecapView): HighlightsView {
  const taken = new Set(recap?.items.map(({ market }) => market.id));
  function take(markets: MarketView[] = [], most = Infinity): MarketView[] {
    const free = markets.filter(({ id }) => !taken.has(id)).slice(0, most);
    for (const { id } of free) taken.add(id);
    return free;
  }
  const pinned = take(highlights?.pinned);
  const topMovers = take(highlights?.movers, ROWS_AT_FIRST);
  const endingSoon = take(highlights?.endingSoon);
  return { pinned, movers: [...topMovers, ...take(highlights?.movers)], endingSoon };
}

/**
 * The groups keep every market, so that their counts are true. What was just shown above them comes
 * later in its group, and what nobody has traded comes last.
 */
export function orderGroups(trending: Record<string, MarketView[]>, shown: MarketView[]): Group[] {
  const above = new Set(shown.map(({ id }) => id));
  const rank = (market: MarketView): number =>
    hasVolume(market) ? Number(above.has(market.id)) : 2;
  const isTraded = ({ markets }: Group): number => Number(markets.some(hasVolume));
  return Object.entries(trending)
    .map(([slug, markets]) => ({ slug, markets: [...markets].sort((a, b) => rank(a) - rank(b)) }))
    .sort((a, b) => isTraded(b) - isTraded(a));
}
