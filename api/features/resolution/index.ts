import { route } from '../../http/route.ts';
import { endpoints } from '../../shared/endpoints/index.ts';
import type { Deps, Feature } from '../deps.ts';
import { getMarketView, requireMarket } from '../markets/index.ts';
import { resolve } from './commands.ts';
import { readRuling } from './ruling.ts';
import { UPKEEP_JOB, upkeepJob } from './upkeep.ts';

export function resolution(deps: Deps): Feature {
  return {
    jobs: [upkeepJob(deps)],
    routes: [
      route(endpoints.resolveMarket, async ({ user, input }) => {
        const market = await requireMarket(deps.db, input.marketId);
        await deps.ledger.submit(resolve(market._id, user.id, readRuling(market, input)));
        deps.wake(UPKEEP_JOB);
        return getMarketView(deps, market._id);
      }),
    ],
  };
}
