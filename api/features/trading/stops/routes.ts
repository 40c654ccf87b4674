import { marketsOf, requireMarket } from '../../../exchange/index.ts';
import { route, type Route } from '../../../http/route.ts';
import { findPage } from '../../../platform/db/paging.ts';
import { stopEndpoints as endpoints } from '../../../shared/endpoints/stops.ts';
import { HunchError } from '../../../shared/errors.ts';
import type { StopView } from '../../../shared/views.ts';
import { requireMayTrade } from '../../controls/index.ts';
import type { Deps } from '../../deps.ts';
import { cancelStop } from './commands.ts';
import { presentStop } from './present.ts';
import { setStop } from './set-stop.ts';
import { stopRowId, stops, type StopRow } from './tables.ts';

export function stopRoutes(deps: Deps): Route[] {
  const { db, ledger } = deps;

  async function requireStop(accountId: string, id: string): Promise<StopRow> {
    const stop = await stops.model(db).findById(stopRowId(accountId, id)).lean();
    if (!stop) throw new HunchError('not_found', 'Stop not found');
    return stop;
  }

  async function present(stop: StopRow): Promise<StopView> {
    return presentStop(stop, await requireMarket(db, stop.marketId));
  }

  return [
    route(
      endpoints.setStop,
      async ({ user, input }) => {
        await requireMayTrade(deps, user.id);
        return ledger.submit(setStop(user.id, input));
      },
      async ({ user, input }) => present(await requireStop(user.id, input.id)),
    ),

    route(endpoints.getStop, async ({ user, input }) =>
      present(await requireStop(user.id, input.id)),
    ),

    route(endpoints.cancelStop, async ({ user, input }) =>
      present(await ledger.submit(cancelStop(await requireStop(user.id, input.id)))),
    ),

    route(endpoints.listStops, async ({ user, input: { status, ...request } }) => {
      const filter = { accountId: user.id, ...(status && { status }) };
      const order = { by: 'createdAt', direction: -1 } as const;
      const page = await findPage(stops.model(db), filter, order, request);
      const market = await marketsOf(db, page.items);
      return {
        ...page,
        items: page.items.map((stop) => presentStop(stop, market(stop.marketId))),
      };
    }),
  ];
}
