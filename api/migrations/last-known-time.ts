import type { Connection } from 'mongoose';

/**
 * Format 2 recorded neither when Hunch was last up nor when a restored copy was taken. Its last
 * batch or check of the reserves is the nearest to both.
 */
export async function recordLastKnownTime(db: Connection): Promise<void> {
  const batch = await db
    .collection<{ at: number }>('ledger_batches')
    .findOne({}, { sort: { _id: -1 } });
  const check = await db.collection<{ checkedAt: number }>('reserve_checks').findOne();
  const at = Math.max(batch?.at ?? 0, check?.checkedAt ?? 0) || Date.now();
  await db
    .collection<{ _id: string; at: number }>('heartbeats')
    .updateOne({ _id: 'last' }, { $setOnInsert: { at } }, { upsert: true });
  await db
    .collection<{ _id: string; takenAt?: number }>('meta')
    .updateOne({ _id: 'restore', takenAt: { $exists: false } }, { $set: { takenAt: at } });
}
