// A game's pool follows the betting line, so that the house never quotes a price known to be stale.
import {
  aboutMarket,
  marketsOf,
  transitions,
  type ExchangeDraft,
} from '../../../exchange/index.ts';
import type { Job } from '../../../platform/async/jobs.ts';
import { groupBy } from '../../../shared/group-by.ts';
import { ONE } from '../../../shared/money.ts';
import type { Deps } from '../../deps.ts';
import { followLedger, notify, type NewNotice } from '../../notifications/index.ts';
import { marketIdFor } from './games.ts';
import { lineCancellations, type GameRow } from './tables.ts';

const NOTICES_AT_ONCE = 500;

/** Answers false while orders remain to be cancelled before the pool can move. */
export function followLine(
  draft: ExchangeDraft,
  before: GameRow,
  { homeChance }: GameRow,
): boolean {
  const marketId = marketIdFor(before._id);
  const market = draft.market(marketId);
  if (!market || market.payouts() || homeChance === null || homeChance === before.homeChance)
    return true;

  const { cancelled, done } = transitions.reprice(market, [ONE - homeChance, homeChance]);
  for (const [accountId, { length: count }] of groupBy(cancelled, (order) => order.accountId)) {
    draft.insert(lineCancellations, { _id: draft.nextId(), accountId, marketId, count });
  }
  return done;
}

function wordCancellation(count: number): Pick<NewNotice, 'title' | 'body'> {
  const orders = count === 1 ? 'Order' : `${count.toLocaleString('en-US')} orders`;
  const rest = count === 1 ? 'your order, and what it held' : 'your orders, and what they held';
  return {
    title: `${orders} cancelled`,
    body: `The betting line moved past ${rest} is free again.`,
  };
}

export function lineNoticesJob(deps: Deps): Job {
  return followLedger(deps, {
    name: 'line-notices',
    concerns: ({ table }) => table === lineCancellations.name,
    async tell(after, session) {
      const rows = await lineCancellations
        .model(deps.db)
        .find({ _id: { $gt: after } }, null, { session })
        .sort('_id')
        .limit(NOTICES_AT_ONCE)
        .lean();
      const marketOf = await marketsOf(deps.db, rows, session);
      const notices = rows.map(({ _id, accountId, marketId, count }): NewNotice => {
        const words = { ...wordCancellation(count), ...aboutMarket(marketOf(marketId)) };
        return { accountId, kind: 'fill', key: `line:${_id}`, ...words };
      });
      await notify(deps, notices, session);
      return { position: rows.at(-1)?._id ?? after, more: rows.length === NOTICES_AT_ONCE };
    },
  });
}
