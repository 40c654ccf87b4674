import { route, type Route } from '../../../http/route.ts';
import { endpoints } from '../../../shared/endpoints/index.ts';
import type { Deps } from '../../deps.ts';
import { getMarketView, requireMayCreate } from '../../markets/index.ts';
import { aboveMarketId, createAboveMarket } from './above.ts';
import { readBoard, readConsole, readTerms } from './queries.ts';

export function priceRoutes(deps: Deps): Route[] {
  const { ledger, settings } = deps;
  return [
    route(endpoints.priceBoard, () => readBoard(deps)),
    route(endpoints.getPriceTerms, ({ input }) => readTerms(deps, input.marketId)),
    route(endpoints.pricesConsole, () => readConsole(deps)),
    route(
      endpoints.createPriceMarket,
      async ({ user, input }) => {
        await requireMayCreate(deps, user.id);
        return getMarketView(
          deps,
          await ledger.submit(createAboveMarket(user.id, input, settings)),
        );
      },
      ({ user, input }) => getMarketView(deps, aboveMarketId(user.id, input.id)),
    ),
  ];
}
