import { route } from '../../http/route.ts';
import { endpoints } from '../../shared/endpoints/index.ts';
import type { Deps, Feature } from '../deps.ts';
import { browseMarkets, countByCategory, trendingMarkets } from './browse.ts';
import { createMarket } from './create.ts';
import { getMarketView, requireMarket } from './find.ts';
import { priceHistory } from './history.ts';

export function markets(deps: Deps): Feature {
  const { db, ledger, now } = deps;
  return {
    routes: [
      route(endpoints.listCategories, () => countByCategory(deps)),
      route(endpoints.listMarkets, ({ input }) => browseMarkets(deps, input)),
      route(endpoints.trending, ({ input }) => trendingMarkets(deps, input.limit)),
      route(endpoints.getMarket, ({ input }) => getMarketView(deps, input.marketId)),
      route(endpoints.createMarket, async ({ user, input }) =>
        getMarketView(deps, await ledger.submit(createMarket(user.id, input))),
      ),
      route(endpoints.priceHistory, async ({ input }) =>
        priceHistory(db, await requireMarket(db, input.marketId), input.range, now()),
      ),
    ],
  };
}
