import type { ClientSession, Connection } from 'mongoose';
import { requireMarket } from '../../../exchange/index.ts';
import { watchRows, type ChangeListener } from '../../../platform/db/watch.ts';
import { commentCounts } from './tables.ts';

export async function countComments(db: Connection, marketId: string): Promise<number> {
  await requireMarket(db, marketId);
  return (await commentCounts(db).findById(marketId).lean())?.count ?? 0;
}

export async function addToCount(
  db: Connection,
  marketId: string,
  count: 1 | -1,
  session: ClientSession,
): Promise<void> {
  await commentCounts(db).updateOne(
    { _id: marketId },
    { $inc: { count } },
    { upsert: true, session },
  );
}

/** Hears of each market in which a comment appears or goes, since that changes its count. */
export function watchComments(
  db: Connection,
  listener: ChangeListener,
  stopping: AbortSignal,
): Promise<void> {
  return watchRows(commentCounts(db).collection, {}, listener, stopping);
}
