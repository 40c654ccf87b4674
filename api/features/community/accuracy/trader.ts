import type { Connection } from 'mongoose';
import { creatorOf, holdings, markets } from '../../../exchange/index.ts';
import { groupBy } from '../../../shared/group-by.ts';
import { at } from '../../../shared/invariant.ts';
import { averagePrice, min, ONE, sum } from '../../../shared/money.ts';
import type { ProfileView } from '../../../shared/views.ts';
import { bucketsOf } from './score.ts';

const LATEST_HOLDINGS = 1_000;

/**
 * Each side that a trader bought counts once, at the average price paid, fees included. One that was
 * sold early counts too, or selling losers would improve the record.
 */
export async function traderCalibration(
  db: Connection,
  accountId: string,
): Promise<ProfileView['calibration']> {
  const latest = await holdings
    .model(db)
    .find({ accountId })
    .sort('-openedAt -_id')
    .limit(LATEST_HOLDINGS)
    .lean();
  const ids = [...new Set(latest.map(({ marketId }) => marketId))];
  const decided = await markets
    .model(db)
    .find({ _id: { $in: ids }, status: 'resolved' }, 'payouts funderId')
    .lean();
  const winners = new Map(
    decided
      .filter((market) => creatorOf(market) !== accountId)
      .map(({ _id, payouts }) => [_id, payouts?.indexOf(ONE) ?? -1]),
  );
  const sides = groupBy(latest, (held) => `${held.marketId}/${held.outcome}/${held.position}`);
  const claims = [...sides.values()].flatMap((side) => {
    const { marketId, outcome, position } = at(side, 0);
    const winner = winners.get(marketId) ?? -1;
    const shares = sum(side.map(({ bought }) => bought));
    if (winner === -1 || shares === 0n) return [];
    const paid = sum(side.map(({ spent }) => spent));
    const price = min(averagePrice(paid, shares), ONE);
    return { price, cameTrue: (outcome === winner) === (position === 'yes') };
  });
  return bucketsOf(claims);
}
