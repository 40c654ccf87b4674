import type { Connection } from 'mongoose';

/** Format 2 kept rate counts in another shape. None of them lasts more than an hour. */
export async function dropRateCounts(db: Connection): Promise<void> {
  await db.dropCollection('rate_counts');
}
