import type { Connection } from 'mongoose';
import { holdings, outcomeIdOf } from '../../../exchange/index.ts';
import { toDecimal } from '../../../shared/money.ts';
import type { CommentView } from '../../../shared/views.ts';
import { publicProfiles, withPublicProfile } from '../../identity/index.ts';
import { mutedAmong } from '../people/relations.ts';
import { likedAmong } from './likes.ts';
import type { CommentRow } from './tables.ts';

async function largestPositions(
  db: Connection,
  marketId: string,
  accountIds: string[],
): Promise<Map<string, CommentView['authorPosition']>> {
  const smallestFirst = await holdings
    .model(db)
    .find({ marketId, status: 'active', accountId: { $in: accountIds } })
    .sort({ shares: 1 })
    .lean();
  // Of an account's entries, the last one stays.
  return new Map(
    smallestFirst.map(({ accountId, outcome, position, shares }) => [
      accountId,
      { outcomeId: outcomeIdOf(marketId, outcome), position, shares: toDecimal(shares) },
    ]),
  );
}

/** Looks up the authors of these comments at once. A private one shows only their handle. */
export async function presenterFor(
  db: Connection,
  marketId: string,
  comments: CommentRow[],
  readerId: string | undefined,
): Promise<(comment: CommentRow) => CommentView> {
  const authorIds = comments.flatMap(({ authorId }) => authorId ?? []);
  const [profiles, positions, muted, liked] = await Promise.all([
    publicProfiles(db, authorIds),
    withPublicProfile(db, authorIds).then((ids) => largestPositions(db, marketId, ids)),
    readerId ? mutedAmong(db, readerId, authorIds) : new Set(),
    readerId
      ? likedAmong(
          db,
          readerId,
          comments.map(({ _id }) => _id),
        )
      : new Set(),
  ]);
  return ({ _id, authorId, body, hidden = false, parentId, replyCount, likeCount, createdAt }) => {
    const isShown = authorId !== null && !hidden;
    const author = isShown ? profiles.get(authorId) : undefined;
    const position = isShown ? positions.get(authorId) : undefined;
    return {
      id: _id,
      author: author?.handle ?? null,
      authorIsDemo: author?.demo ?? false,
      authorPosition: position ?? null,
      authorIsMuted: isShown && muted.has(authorId),
      body: isShown ? body : '',
      deleted: authorId === null,
      hidden,
      parentId,
      replyCount,
      likeCount,
      liked: liked.has(_id),
      createdAt: createdAt.toISOString(),
    };
  };
}
