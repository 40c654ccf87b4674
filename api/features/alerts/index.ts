import type { MarketRow } from '../../exchange/index.ts';
import { route } from '../../http/route.ts';
import { duplicatedField } from '../../platform/database.ts';
import { derivedId } from '../../platform/ids.ts';
import { insertIfRoom } from '../../platform/quota.ts';
import { noticeEndpoints as endpoints } from '../../shared/endpoints/notices.ts';
import { accepted, HunchError } from '../../shared/errors.ts';
import { formatTickCents } from '../../shared/format.ts';
import { at } from '../../shared/invariant.ts';
import { toDecimal } from '../../shared/money.ts';
import { MAX_PRICE_ALERTS } from '../../shared/notices.ts';
import type { AlertView } from '../../shared/views.ts';
import type { Deps, Feature } from '../deps.ts';
import {
  findOutcome,
  labelOf,
  marketsOf,
  placeOf,
  requireMarket,
  statusOf,
  toIso,
} from '../markets/index.ts';
import { alertsJob } from './job.ts';
import { alertRows, isReached, type AlertRow } from './models.ts';

function present(alert: AlertRow, market: MarketRow): AlertView {
  return {
    id: alert._id,
    ...placeOf(market, alert.outcome),
    direction: alert.direction,
    price: toDecimal(alert.price),
    createdAt: toIso(alert.createdAt),
  };
}

export function priceAlerts(deps: Deps): Feature {
  const { db, now } = deps;
  const job = alertsJob(deps);

  function check(alert: AlertRow, market: MarketRow): void {
    const { outcome } = alert;
    if (statusOf(market, now()) !== 'active') {
      throw new HunchError('market_closed', 'This market no longer trades.');
    }
    const current = at(market.prices, outcome);
    if (isReached(alert, current)) {
      const standing = `${labelOf(market, outcome)} is already at ${formatTickCents(current)}`;
      throw new HunchError(
        'trigger_passed',
        `${standing}. Choose a price ${alert.direction} that.`,
      );
    }
  }

  /** Answers with the alert as it was first set. */
  async function store(alert: AlertRow): Promise<AlertRow> {
    const { _id, accountId } = alert;
    const quota = { owner: accountId, counted: { accountId }, most: MAX_PRICE_ALERTS };
    try {
      if (await insertIfRoom(alertRows(db), alert, quota)) return alert;
    } catch (error) {
      if (!duplicatedField(error)) throw error;
      // If it has gone meanwhile, it is set anew.
      return (await alertRows(db).findById(_id).lean()) ?? store(alert);
    }
    const message = `You can have ${MAX_PRICE_ALERTS} price alerts. Remove one first.`;
    throw new HunchError('limit_reached', message);
  }

  return {
    jobs: [job],
    routes: [
      route(endpoints.setAlert, async ({ user, input }) => {
        const { marketId, price } = input;
        const market = await requireMarket(db, marketId);
        const outcome = accepted(findOutcome(market, input.outcome));
        const direction =
          input.direction ?? (price > at(market.prices, outcome) ? 'above' : 'below');
        const terms = { accountId: user.id, marketId, outcome, direction, price, createdAt: now() };
        // The same terms are the same alert, so a retry makes no second.
        const _id = derivedId('alert', user.id, marketId, `${outcome} ${direction} ${price}`);
        check({ _id, ...terms }, market);
        const alert = await store({ _id, ...terms });
        job.lookAt(marketId);
        return present(alert, market);
      }),

      route(endpoints.listAlerts, async ({ user }) => {
        const alerts = await alertRows(db).find({ accountId: user.id }).sort('-createdAt').lean();
        const market = await marketsOf(db, alerts);
        return alerts.map((alert) => present(alert, market(alert.marketId)));
      }),

      route(endpoints.removeAlert, async ({ user, input }) => {
        await alertRows(db).deleteOne({ _id: input.id, accountId: user.id });
        return null;
      }),
    ],
  };
}
