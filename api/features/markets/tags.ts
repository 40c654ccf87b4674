import { marketCommand, transitions, type ExchangeCommand } from '../../exchange/index.ts';
import { route, type Route } from '../../http/route.ts';
import { categoryEndpoints as endpoints } from '../../shared/endpoints/categories.ts';
import { asOperator } from '../controls/index.ts';
import type { Deps } from '../deps.ts';
import { getMarketView } from './present.ts';
import { countOpen } from './search/counts.ts';
import { currentIndex } from './search/current-index.ts';

export function tagCommand(marketId: string, tags: string[]): ExchangeCommand<null> {
  return marketCommand('tag_market', marketId, (market) => {
    transitions.setTags(market, tags);
    return undefined;
  });
}

export function tagRoutes(deps: Deps): Route[] {
  return [
    route(endpoints.listTags, async ({ input: { limit } }) =>
      [...(await countOpen(deps, await currentIndex(deps), 'tags'))]
        .map(([tag, marketCount]) => ({ tag, marketCount }))
        .sort((a, b) => b.marketCount - a.marketCount || (a.tag < b.tag ? -1 : 1))
        .slice(0, limit),
    ),
    route(endpoints.setTags, async ({ user, input: { marketId, tags, reason } }) => {
      const action = { action: 'tag_market', target: marketId, reason };
      await deps.ledger.submit(asOperator(user.id, action, tagCommand(marketId, tags)));
      return getMarketView(deps, marketId);
    }),
  ];
}
