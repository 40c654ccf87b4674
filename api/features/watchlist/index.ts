import { Schema } from 'mongoose';
import { route } from '../../http/route.ts';
import { defineModel } from '../../platform/model.ts';
import { endpoints } from '../../shared/endpoints/index.ts';
import { HunchError } from '../../shared/errors.ts';
import { MAX_WATCHED_MARKETS } from '../../shared/limits.ts';
import type { Deps, Feature } from '../deps.ts';
import { marketsOf, presentMarkets, requireMarket } from '../markets/index.ts';

interface Watchlist {
  /** The account's id. */
  _id: string;
  /** In the order of their bookmarking. */
  marketIds: string[];
}

const watchlists = defineModel(
  'watchlists',
  new Schema<Watchlist>({ _id: String, marketIds: [String] }),
);

export function watchlist(deps: Deps): Feature {
  const { db } = deps;

  async function watchedBy(userId: string): Promise<string[]> {
    return (await watchlists(db).findById(userId).lean())?.marketIds ?? [];
  }

  return {
    routes: [
      route(endpoints.listWatched, async ({ user }) => {
        const ids = (await watchedBy(user.id)).reverse();
        const market = await marketsOf(
          db,
          ids.map((marketId) => ({ marketId })),
        );
        return presentMarkets(deps, ids.map(market));
      }),

      route(endpoints.watchMarket, async ({ user, input: { marketId } }) => {
        await requireMarket(db, marketId);
        const watched = await watchedBy(user.id);
        if (watched.length >= MAX_WATCHED_MARKETS && !watched.includes(marketId)) {
          const message = `A watchlist holds at most ${MAX_WATCHED_MARKETS} markets.`;
          throw new HunchError('limit_reached', message);
        }
        const add = { $addToSet: { marketIds: marketId } };
        await watchlists(db).updateOne({ _id: user.id }, add, { upsert: true });
        return null;
      }),

      route(endpoints.unwatchMarket, async ({ user, input }) => {
        await watchlists(db).updateOne({ _id: user.id }, { $pull: { marketIds: input.marketId } });
        return null;
      }),
    ],
  };
}
