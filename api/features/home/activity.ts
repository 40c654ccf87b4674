// An account's statement since a time, added up by the database.
import type { Connection } from 'mongoose';
import { transactions } from '../../ledger/index.ts';
import type { Position, TransactionType } from '../../shared/markets/trading.ts';
import type { Micros } from '../../shared/money.ts';
import type { Time } from '../../shared/time.ts';
import { stops } from '../trading/index.ts';

/** The lines of one type that changed the shares held in a market. */
export interface Activity {
  marketId: string;
  type: TransactionType;
  /** Set for the fills of a resting order or a stop. The trader saw any other as it was made. */
  unattended: { outcome: number; position: Position } | null;
  shares: Micros;
  amount: Micros;
  cost: Micros;
  lastAt: Time;
}

/** Newest first. */
export async function activitySince(
  db: Connection,
  accountId: string,
  since: Time,
): Promise<Activity[]> {
  const lines = transactions.model(db);
  // Ids rise with time, so no line before this one is read.
  const before = await lines
    .findOne({ accountId, createdAt: { $lte: since } }, '_id')
    .sort('-_id')
    .lean();
  const sales = await stops.model(db).distinct('orderId', { accountId, orderId: { $ne: null } });
  const isOfStop = { $in: ['$order.id', { $literal: sales }] };
  const claim = { outcome: '$order.outcome', position: '$order.position' };
  const unattended = { $cond: [{ $or: ['$maker', isOfStop] }, claim, null] };
  return lines.aggregate<Activity>([
    { $match: { accountId, _id: { $gt: before?._id ?? '' }, holding: { $exists: true } } },
    {
      $group: {
        _id: { marketId: '$marketId', type: '$type', unattended },
        shares: { $sum: '$shares' },
        amount: { $sum: '$amount' },
        cost: { $sum: { $ifNull: ['$cost', 0n] } },
        lastAt: { $max: '$createdAt' },
      },
    },
    { $replaceWith: { $mergeObjects: ['$$ROOT', '$_id'] } },
    { $sort: { lastAt: -1, marketId: 1 } },
  ]);
}
