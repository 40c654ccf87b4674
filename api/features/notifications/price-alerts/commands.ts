import type { Connection } from 'mongoose';
import type { z } from 'zod';
import {
  findOutcome,
  labelOf,
  marketsOf,
  placeOf,
  requireMarket,
  statusOf,
  type MarketRow,
} from '../../../exchange/index.ts';
import { duplicatedField } from '../../../platform/db/database.ts';
import { insertIfRoom } from '../../../platform/db/quota.ts';
import { derivedId } from '../../../platform/ids.ts';
import { MAX_PRICE_ALERTS } from '../../../shared/accounts/notices.ts';
import type { noticeEndpoints } from '../../../shared/endpoints/notices.ts';
import { accepted, HunchError } from '../../../shared/errors.ts';
import { formatTickCents } from '../../../shared/format.ts';
import { at } from '../../../shared/invariant.ts';
import { toDecimal, type Micros } from '../../../shared/money.ts';
import type { AlertView } from '../../../shared/views.ts';
import type { Deps } from '../../deps.ts';
import { alertRows, type AlertRow } from '../tables.ts';

export function isReached(alert: Pick<AlertRow, 'direction' | 'price'>, price: Micros): boolean {
  return alert.direction === 'above' ? price >= alert.price : price <= alert.price;
}

function present(alert: AlertRow, market: MarketRow): AlertView {
  return {
    id: alert._id,
    ...placeOf(market, alert.outcome),
    direction: alert.direction,
    price: toDecimal(alert.price),
    createdAt: new Date(alert.createdAt).toISOString(),
  };
}

/** Answers with the alert as it was first set. */
async function store(db: Connection, alert: AlertRow): Promise<AlertRow> {
  const { _id, accountId } = alert;
  const quota = { owner: accountId, counted: { accountId }, most: MAX_PRICE_ALERTS };
  try {
    if (await insertIfRoom(alertRows(db), alert, quota)) return alert;
  } catch (error) {
    if (!duplicatedField(error)) throw error;
    // If it has gone meanwhile, it is set anew.
    return (await alertRows(db).findById(_id).lean()) ?? store(db, alert);
  }
  const message = `You can have ${MAX_PRICE_ALERTS} price alerts. Remove one first.`;
  throw new HunchError('limit_reached', message);
}

export async function setAlert(
  { db, now }: Deps,
  accountId: string,
  input: z.output<typeof noticeEndpoints.setAlert.input>,
): Promise<AlertView> {
  const { marketId, price } = input;
  const market = await requireMarket(db, marketId);
  const outcome = accepted(findOutcome(market, input.outcome));
  if (statusOf(market, now()) !== 'active') {
    throw new HunchError('market_closed', 'This market no longer trades.');
  }
  const current = at(market.prices, outcome);
  const direction = input.direction ?? (price > current ? 'above' : 'below');
  if (isReached({ direction, price }, current)) {
    const fact = `${labelOf(market, outcome)} is already at ${formatTickCents(current)}`;
    throw new HunchError('trigger_passed', `${fact}. Choose a price ${direction} that.`);
  }
  // The same terms are the same alert, so a retry makes no second.
  const _id = derivedId('alert', accountId, marketId, `${outcome} ${direction} ${price}`);
  const alert = { _id, accountId, marketId, outcome, direction, price, createdAt: now() };
  return present(await store(db, alert), market);
}

export async function listAlerts({ db }: Deps, accountId: string): Promise<AlertView[]> {
  const alerts = await alertRows(db).find({ accountId }).sort('-createdAt').lean();
  const marketOf = await marketsOf(db, alerts);
  return alerts.map((alert) => present(alert, marketOf(alert.marketId)));
}
