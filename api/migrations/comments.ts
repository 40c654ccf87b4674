import type { Connection } from 'mongoose';

/** Format 2 had no likes, and counted a market's comments at each request. */
export async function countComments(db: Connection): Promise<void> {
  const comments = db.collection('comments');
  await comments.updateMany({ likeCount: { $exists: false } }, { $set: { likeCount: 0 } });
  await comments
    .aggregate([
      { $match: { authorId: { $ne: null }, hidden: { $ne: true } } },
      { $group: { _id: '$marketId', count: { $sum: 1 } } },
      { $merge: 'comment_counts' },
    ])
    .toArray();
}
