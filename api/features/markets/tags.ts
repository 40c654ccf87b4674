import { marketCommand, markets, transitions } from '../../exchange/index.ts';
import { route, type Route } from '../../http/route.ts';
import { categoryEndpoints as endpoints } from '../../shared/endpoints/categories.ts';
import { asOperator } from '../controls/index.ts';
import type { Deps } from '../deps.ts';
import { openToTrade } from './browse.ts';
import { getMarketView } from './present.ts';

export function tagRoutes(deps: Deps): Route[] {
  return [
    route(endpoints.listTags, ({ input: { limit } }) =>
      markets
        .model(deps.db)
        .aggregate<{ tag: string; marketCount: number }>([
          { $match: openToTrade(deps.now()) },
          { $unwind: '$tags' },
          { $group: { _id: '$tags', marketCount: { $sum: 1 } } },
          { $sort: { marketCount: -1, _id: 1 } },
          { $limit: limit },
          { $project: { _id: 0, tag: '$_id', marketCount: 1 } },
        ])
        .exec(),
    ),
    route(endpoints.setTags, async ({ user, input: { marketId, tags, reason } }) => {
      const action = 'tag_market';
      const command = marketCommand(action, marketId, (market) => {
        transitions.setTags(market, tags);
        return undefined;
      });
      await deps.ledger.submit(asOperator(user.id, { action, target: marketId, reason }, command));
      return getMarketView(deps, marketId);
    }),
  ];
}
