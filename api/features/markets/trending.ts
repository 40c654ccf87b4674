import { LRUCache } from 'lru-cache';
import { coalesceCalls } from '../../platform/async/coalesce-calls.ts';
import { groupBy } from '../../shared/group-by.ts';
import { RESOLVER_KINDS, RESOLVERS } from '../../shared/markets/resolvers.ts';
import type { MarketView } from '../../shared/views.ts';
import type { Deps } from '../deps.ts';
import { browseMarkets } from './browse.ts';

type Trending = Record<string, MarketView[]>;

const LIMITS_KEPT = 20;
const LISTED = RESOLVERS.filter((resolver) => !RESOLVER_KINDS[resolver].hasOwnList);

/** The groups come in the order of their hottest market. */
async function readTrending(deps: Deps, limit: number): Promise<Trending> {
  const query = { status: 'active', sort: 'trending', limit } as const;
  const { items } = await browseMarkets(deps, query, { resolver: { $in: LISTED } });
  return Object.fromEntries(groupBy(items, (market) => market.category.slug));
}

/** Callers who wait together share one read that began after they asked, and one frozen answer. */
export function trendingMarkets(deps: Deps): (limit: number) => Promise<Trending> {
  const readers = new LRUCache<number, () => Promise<Trending>>({
    max: LIMITS_KEPT,
    memoMethod: (limit) =>
      coalesceCalls(async () => Object.freeze(await readTrending(deps, limit))),
  });
  return (limit) => readers.memo(limit)();
}
