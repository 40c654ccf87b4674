import type { Connection } from 'mongoose';
import { HunchError } from '../../../shared/errors.ts';
import { refuseIfBlocked } from '../people/relations.ts';
import { commentRows, likeId, likeRows } from './tables.ts';
import { requireUndeletedComment } from './threads.ts';

interface Liked {
  marketId: string;
  commentId: string;
}

export async function like(
  db: Connection,
  accountId: string,
  { marketId, commentId }: Liked,
): Promise<void> {
  await db.transaction(async (session) => {
    const { authorId, hidden } = await requireUndeletedComment(db, marketId, commentId, session);
    if (hidden) throw new HunchError('not_found', 'Comment not found');
    await refuseIfBlocked(db, accountId, authorId, 'like their comments');
    const { upsertedCount: likeCount } = await likeRows(db).updateOne(
      { _id: likeId(commentId, accountId) },
      { commentId, accountId },
      { upsert: true, session },
    );
    await commentRows(db).updateOne({ _id: commentId }, { $inc: { likeCount } }, { session });
  });
}

export async function unlike(db: Connection, accountId: string, commentId: string): Promise<void> {
  await db.transaction(async (session) => {
    const own = { _id: likeId(commentId, accountId) };
    if ((await likeRows(db).deleteOne(own, { session })).deletedCount === 0) return;
    await commentRows(db).updateOne({ _id: commentId }, { $inc: { likeCount: -1 } }, { session });
  });
}

export async function likedAmong(
  db: Connection,
  accountId: string,
  commentIds: string[],
): Promise<Set<string>> {
  const ids = commentIds.map((commentId) => likeId(commentId, accountId));
  return new Set(await likeRows(db).distinct('commentId', { _id: { $in: ids } }));
}
