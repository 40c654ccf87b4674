import type { Connection } from 'mongoose';

/** Format 2's totals left out losses in one's own markets. They are counted anew from the ledger. */
export async function recountLeaderboard(db: Connection): Promise<void> {
  await db.collection('leaderboard_totals').deleteMany({});
  await db.collection('leaderboard_bookmark').deleteMany({});
}
