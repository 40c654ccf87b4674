import type { Connection } from 'mongoose';
import { marketsOf, requireMarket } from '../../exchange/index.ts';
import { route, type Route } from '../../http/route.ts';
import { endpoints } from '../../shared/endpoints/index.ts';
import { HunchError } from '../../shared/errors.ts';
import { MAX_WATCHED_MARKETS } from '../../shared/limits.ts';
import type { Deps } from '../deps.ts';
import { presentMarkets } from './present.ts';
import { watchlists } from './tables.ts';

const HAS_ROOM = { [`marketIds.${MAX_WATCHED_MARKETS - 1}`]: { $exists: false } };

/** Last bookmarked first. */
export async function watchedIds(db: Connection, accountId: string): Promise<string[]> {
  return (await watchlists(db).findById(accountId).lean())?.marketIds.reverse() ?? [];
}

export function watchlistRoutes(deps: Deps): Route[] {
  const { db } = deps;

  return [
    route(endpoints.listWatched, async ({ user }) => {
      const ids = await watchedIds(db, user.id);
      const market = await marketsOf(
        db,
        ids.map((marketId) => ({ marketId })),
      );
      return presentMarkets(deps, ids.map(market));
    }),

    route(endpoints.watchMarket, async ({ user, input: { marketId } }) => {
      await requireMarket(db, marketId);
      const own = { _id: user.id };
      await watchlists(db).updateOne(own, { $setOnInsert: { marketIds: [] } }, { upsert: true });
      // The write itself looks for room, so that calls made at once cannot share the last place.
      const { matchedCount } = await watchlists(db).updateOne(
        { ...own, $or: [HAS_ROOM, { marketIds: marketId }] },
        { $addToSet: { marketIds: marketId } },
      );
      if (matchedCount === 0) {
        const message = `A watchlist holds at most ${MAX_WATCHED_MARKETS} markets.`;
        throw new HunchError('limit_reached', message);
      }
      return null;
    }),

    route(endpoints.unwatchMarket, async ({ user, input }) => {
      await watchlists(db).updateOne({ _id: user.id }, { $pull: { marketIds: input.marketId } });
      return null;
    }),
  ];
}
