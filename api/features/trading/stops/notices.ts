import { aboutMarket, labelOf, marketsOf, type MarketRow } from '../../../exchange/index.ts';
import type { Job } from '../../../platform/async/jobs.ts';
import { formatDollars, formatShares, formatTickCents } from '../../../shared/format.ts';
import {
  isImposedOnStop,
  STOP_NAMES,
  type ImposedStopReason,
} from '../../../shared/markets/stops.ts';
import { averagePrice } from '../../../shared/money.ts';
import type { Deps } from '../../deps.ts';
import { followLedger, notify, type NewNotice } from '../../notifications/index.ts';
import { stops, type StopRow } from './tables.ts';

const STOPS_AT_ONCE = 500;

const CAUSES: Record<ImposedStopReason, string> = {
  market_closed: 'Trading in the market has ended',
  market_changed: 'The market has changed',
  restored: 'This site was restored from a backup',
};

function wordFiring(stop: StopRow, market: MarketRow): Pick<NewNotice, 'title' | 'body' | 'email'> {
  const { shares, filledShares, filledAmount } = stop;
  const name = STOP_NAMES[stop.kind];
  const label = labelOf(market, stop.outcome, stop.position);
  if (isImposedOnStop(stop.cancelReason)) {
    const body = `${CAUSES[stop.cancelReason]}, so this stop no longer guards your ${label} shares.`;
    // Where trading goes on, the shares can still fall.
    return { title: `${name} cancelled`, body, email: stop.cancelReason !== 'market_closed' };
  }
  const price = formatTickCents(averagePrice(filledAmount, filledShares));
  const sold = `Sold ${formatShares(filledShares)} ${label} at ${price} for ${formatDollars(filledAmount)}.`;
  if (filledShares === shares) return { title: `${name} sold`, body: sold };

  const noBuyer = `Nobody would pay your worst price of ${formatTickCents(stop.worstPrice)}`;
  const left = formatShares(shares - filledShares);
  return filledShares > 0n
    ? {
        title: `${name} sold part`,
        email: true,
        body: `${sold} ${noBuyer} for the other ${left}, which you still hold. The stop has ended.`,
      }
    : {
        title: `${name} could not sell`,
        email: true,
        body: `${noBuyer}, so you still hold these ${left} ${label}. The stop has ended.`,
      };
}

export function firingsJob(deps: Deps): Job {
  return followLedger(deps, {
    name: 'stop-notices',
    concerns: ({ table, created }) => table === stops.name && !created,
    async tell(after, session) {
      const fired = await stops
        .model(deps.db)
        .find({ firing: { $gt: after } }, null, { session })
        .sort('firing')
        .limit(STOPS_AT_ONCE)
        .lean();
      const marketOf = await marketsOf(deps.db, fired, session);
      const notices = fired.map((stop): NewNotice => {
        const market = marketOf(stop.marketId);
        const words = { ...wordFiring(stop, market), ...aboutMarket(market) };
        return { accountId: stop.accountId, kind: 'stop', key: `stop:${stop.id}`, ...words };
      });
      await notify(deps, notices, session);
      return { position: fired.at(-1)?.firing ?? after, more: fired.length === STOPS_AT_ONCE };
    },
  });
}
