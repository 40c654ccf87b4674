import type { Connection, QueryFilter } from 'mongoose';
import {
  aboutMarket,
  gatherPriceMoves,
  labelOf,
  marketChanges,
  requireMarket,
  type MarketRow,
  type PriceMove,
} from '../../../exchange/index.ts';
import type { Job } from '../../../platform/async/jobs.ts';
import { formatTickCents } from '../../../shared/format.ts';
import { max, min } from '../../../shared/money.ts';
import type { Deps } from '../../deps.ts';
import { notify, type NewNotice } from '../inbox/notify.ts';
import { alertRows, type AlertRow } from '../tables.ts';
import { isReached } from './commands.ts';

const ALERTS_AT_ONCE = 500;

function noticeOf(alert: AlertRow, market: MarketRow): NewNotice {
  const { _id, accountId, outcome, direction, price, createdAt } = alert;
  const verb = direction === 'above' ? 'rose' : 'fell';
  return {
    accountId,
    kind: 'price_alert',
    key: `alert:${_id}:${createdAt}`,
    title: `${labelOf(market, outcome)} ${verb} to ${formatTickCents(price)}`,
    body: 'Your price alert was reached.',
    ...aboutMarket(market),
  };
}

function endingOf({ _id, accountId, price, createdAt }: AlertRow, market: MarketRow): NewNotice {
  return {
    accountId,
    kind: 'price_alert',
    key: `alert:${_id}:${createdAt}`,
    title: 'Price alert ended',
    body: `A new outcome took part of Other's price, so your alert at ${formatTickCents(price)} no longer applies.`,
    ...aboutMarket(market),
  };
}

/** Those set on Other before its last split, which lowered its price with no news. */
async function outdatedAlerts(db: Connection, market: MarketRow): Promise<AlertRow[]> {
  const { _id: marketId, otherOutcome: outcome } = market;
  if (outcome === undefined) return [];
  const split = await marketChanges
    .model(db)
    .findOne({ marketId, 'fields.field': 'outcomes' })
    .sort('-_id')
    .lean();
  if (!split) return [];
  return alertRows(db)
    .find({ marketId, outcome, createdAt: { $lte: split.createdAt } })
    .lean();
}

/** The alerts that lie within the highest and lowest prices of some moves. */
function within(market: MarketRow, moves: PriceMove[]): QueryFilter<AlertRow> {
  const marketId = market._id;
  return {
    $or: market.prices.flatMap((price, outcome): QueryFilter<AlertRow>[] => {
      // A move from before an outcome was added has no price for it.
      const seen = moves.flatMap(({ prices }) => prices[outcome] ?? []);
      return [
        { marketId, outcome, direction: 'above', price: { $lte: seen.reduce(max, price) } },
        { marketId, outcome, direction: 'below', price: { $gte: seen.reduce(min, price) } },
      ];
    }),
  };
}

export interface AlertsJob extends Job {
  /** For a market with a new alert, whose price may have moved while that was being stored. */
  check: (marketId: string) => void;
}

/** Looks at every market with alerts as it starts, and then only at those that have moved. */
export function alertsJob(deps: Deps): AlertsJob {
  const { db } = deps;
  const takeMoves = gatherPriceMoves(deps.ledger);
  /** Kept until a look has succeeded. */
  const unseen = new Map<string, PriceMove[]>();
  const asked = new Set<string>();
  let hasStarted = false;

  async function end(alerts: AlertRow[], tell: (alert: AlertRow) => NewNotice): Promise<void> {
    while (alerts.length > 0) {
      const chunk = alerts.splice(0, ALERTS_AT_ONCE);
      // A crash between the two writes repeats the first, which its keys make harmless.
      await notify(deps, chunk.map(tell));
      await alertRows(db).bulkWrite(
        chunk.map(({ _id, createdAt }) => ({ deleteOne: { filter: { _id, createdAt } } })),
      );
    }
  }

  async function look(marketId: string, moves: PriceMove[]): Promise<void> {
    const market = await requireMarket(db, marketId);
    await end(await outdatedAlerts(db, market), (alert) => endingOf(alert, market));
    const wasReached = (alert: AlertRow): boolean =>
      [market, ...moves.filter((move) => move.at > alert.createdAt)]
        .flatMap(({ prices }) => prices[alert.outcome] ?? [])
        .some((price) => isReached(alert, price));
    const near = await alertRows(db).find(within(market, moves)).lean();
    await end(near.filter(wasReached), (alert) => noticeOf(alert, market));
    if (market.status !== 'active') await alertRows(db).deleteMany({ marketId });
  }

  return {
    name: 'price-alerts',
    everyMs: 500,
    check: (marketId) => void asked.add(marketId),
    async run(stopping) {
      if (!hasStarted) {
        const all = await alertRows(db).distinct('marketId');
        for (const marketId of all) asked.add(marketId);
        hasStarted = true;
      }
      for (const marketId of asked) unseen.set(marketId, unseen.get(marketId) ?? []);
      asked.clear();
      for (const [marketId, moves] of takeMoves()) {
        unseen.set(marketId, (unseen.get(marketId) ?? []).concat(moves));
      }
      if (unseen.size === 0) return;

      const among = { marketId: { $in: [...unseen.keys()] } };
      for (const marketId of await alertRows(db).distinct('marketId', among)) {
        if (stopping.aborted) return;
        await look(marketId, unseen.get(marketId) ?? []);
      }
      unseen.clear();
    },
  };
}
