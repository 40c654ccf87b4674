import {
  markets,
  marketsOf,
  OUTSIDE_SERIES,
  statusOf,
  type MarketRow,
} from '../../exchange/index.ts';
import { coalesceCalls } from '../../platform/async/coalesce-calls.ts';
import { RESOLVER_KINDS, RESOLVERS } from '../../shared/markets/resolvers.ts';
import { MINUTE, WEEK, type Time } from '../../shared/time.ts';
import type { HighlightsView } from '../../shared/views.ts';
import type { Deps } from '../deps.ts';
import { pinnedMarkets, presentMarkets } from '../markets/index.ts';
import { rankMovers } from './movers.ts';

const LIST_LENGTH = 10;
/** Ranking reads every holder of what moved. The markets' own figures are always fresh. */
const RANKING_LIFETIME = MINUTE;
const WITH_OWN_LIST = RESOLVERS.filter((resolver) => RESOLVER_KINDS[resolver].hasOwnList);

function endingSoon({ db, now }: Deps): Promise<MarketRow[]> {
  return markets
    .model(db)
    .find({
      ...OUTSIDE_SERIES,
      hidden: false,
      status: 'active',
      closesAt: { $gt: now(), $lte: now() + WEEK },
      volume: { $gt: 0n },
      resolver: { $nin: WITH_OWN_LIST },
    })
    .sort({ closesAt: 1, _id: 1 })
    .limit(LIST_LENGTH)
    .lean()
    .exec();
}

/** Callers who wait together share one read, and one frozen answer. */
export function highlightsReader(deps: Deps): () => Promise<HighlightsView> {
  const { db, now } = deps;
  let ranking: { ids: string[]; expiresAt: Time } | undefined;

  async function movers(): Promise<MarketRow[]> {
    if (!ranking || now() >= ranking.expiresAt) {
      const ids = (await rankMovers(deps)).slice(0, LIST_LENGTH);
      ranking = { ids, expiresAt: now() + RANKING_LIFETIME };
    }
    const { ids } = ranking;
    const market = await marketsOf(
      db,
      ids.map((marketId) => ({ marketId })),
    );
    return ids.map(market).filter((row) => !row.hidden && statusOf(row, now()) === 'active');
  }

  return coalesceCalls(async () => {
    const [moved, ending, pinned] = await Promise.all([
      movers(),
      endingSoon(deps),
      pinnedMarkets(deps),
    ]);
    const views = await presentMarkets(deps, [...moved, ...ending]);
    const count = moved.length;
    return Object.freeze({ movers: views.slice(0, count), endingSoon: views.slice(count), pinned });
  });
}
