import type { Connection } from 'mongoose';
import { markets, requireMarket, type MarketRow } from '../../exchange/index.ts';
import { route, type Route } from '../../http/route.ts';
import { rowKey, type Command } from '../../ledger/index.ts';
import { categoryEndpoints as endpoints } from '../../shared/endpoints/categories.ts';
import { isRefusal, refuse, refuseField, type Refusal } from '../../shared/errors.ts';
import { MAX_PINNED } from '../../shared/markets/tags.ts';
import type { MarketView } from '../../shared/views.ts';
import { asOperator } from '../controls/index.ts';
import type { Deps } from '../deps.ts';
import { presentMarkets } from './present.ts';
import { CURRENT, pins } from './tables.ts';

const isShown = ({ hidden, status }: MarketRow): boolean => !hidden && status !== 'resolved';

export async function pinnedRows(db: Connection): Promise<MarketRow[]> {
  const marketIds = (await pins.model(db).findById(CURRENT).lean())?.marketIds ?? [];
  if (marketIds.length === 0) return [];
  const rows = await markets
    .model(db)
    .find({ _id: { $in: marketIds } })
    .lean();
  return rows.sort((a, b) => marketIds.indexOf(a._id) - marketIds.indexOf(b._id));
}

export async function pinnedMarkets(deps: Deps): Promise<MarketView[]> {
  return presentMarkets(deps, (await pinnedRows(deps.db)).filter(isShown));
}

function changePins(change: (marketIds: string[]) => string[] | Refusal): Command<null> {
  return {
    kind: 'change_pins',
    needs: { rows: [rowKey(pins, CURRENT)] },
    decide(draft) {
      const marketIds = change(draft.get(pins, CURRENT)?.marketIds ?? []);
      if (isRefusal(marketIds)) return marketIds;
      draft.update(pins, CURRENT, { marketIds });
      return null;
    },
  };
}

/** Puts it first. Pins that no longer show make room. */
export async function pinCommand(db: Connection, marketId: string): Promise<Command<null>> {
  const market = await requireMarket(db, marketId);
  const spent = (await pinnedRows(db)).filter((row) => !isShown(row)).map(({ _id }) => _id);
  return changePins((marketIds) => {
    if (!isShown(market)) {
      return refuseField('marketId', 'A market that is hidden or resolved cannot be pinned.');
    }
    const others = marketIds.filter((id) => id !== marketId && !spent.includes(id));
    return others.length < MAX_PINNED
      ? [marketId, ...others]
      : refuse('limit_reached', `At most ${MAX_PINNED} markets can be pinned. Unpin one first.`);
  });
}

export function pinRoutes(deps: Deps): Route[] {
  const { db, ledger } = deps;
  return [
    route(endpoints.listPinned, () => pinnedMarkets(deps)),
    route(endpoints.pinMarket, async ({ user, input: { marketId, reason } }) => {
      const action = { action: 'pin_market', target: marketId, reason };
      await ledger.submit(asOperator(user.id, action, await pinCommand(db, marketId)));
      return pinnedMarkets(deps);
    }),
    route(endpoints.unpinMarket, async ({ user, input: { marketId, reason } }) => {
      await requireMarket(db, marketId);
      const action = { action: 'unpin_market', target: marketId, reason };
      const unpin = changePins((marketIds) => marketIds.filter((id) => id !== marketId));
      await ledger.submit(asOperator(user.id, action, unpin));
      return pinnedMarkets(deps);
    }),
  ];
}
