import type { Connection } from 'mongoose';
import { markets } from '../../../exchange/index.ts';
import { SCORES_FEED } from '../../../shared/markets/sports.ts';
import { games } from './tables.ts';

/** A game that is over has had its result proposed, so if none stands, it was rejected. */
export async function marketsOfRejectedResults(db: Connection): Promise<string[]> {
  const closed = await markets
    .model(db)
    .distinct('_id', { status: 'closed', resolver: SCORES_FEED });
  if (closed.length === 0) return [];
  const over = await games
    .model(db)
    .find({ marketId: { $in: closed }, status: { $in: ['final', 'cancelled'] } }, 'marketId')
    .lean();
  return over.flatMap(({ marketId }) => marketId ?? []);
}
