import { route, type Route } from '../../../http/route.ts';
import { discoveryEndpoints as endpoints } from '../../../shared/endpoints/discovery.ts';
import type { Deps } from '../../deps.ts';
import { browseMarkets } from '../browse.ts';
import { relatedMarkets, similarMarkets } from './alike.ts';
import { searchMarkets } from './search.ts';

export function searchRoutes(deps: Deps): Route[] {
  return [
    route(endpoints.listMarkets, ({ input: { search, sort = 'relevance', ...query } }) =>
      search
        ? searchMarkets(deps, { ...query, search, sort })
        : browseMarkets(deps, { ...query, sort: sort === 'relevance' ? 'new' : sort }),
    ),
    route(endpoints.similarMarkets, ({ input }) => similarMarkets(deps, input.title)),
    route(endpoints.relatedMarkets, ({ input }) =>
      relatedMarkets(deps, input.marketId, input.limit),
    ),
  ];
}
