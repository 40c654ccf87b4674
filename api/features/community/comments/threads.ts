// Every change to a thread writes its first comment, in a transaction. So a reply and a deletion
// that cross take turns, and neither leaves a reply without a thread or a count that is off.
import type { ClientSession, Connection } from 'mongoose';
import { creatorOf, requireMarket } from '../../../exchange/index.ts';
import type { Page } from '../../../http/route.ts';
import { findPage, type PageRequest } from '../../../platform/db/paging.ts';
import { newId } from '../../../platform/ids.ts';
import type { CommentSort } from '../../../shared/community.ts';
import { HunchError, invalidField } from '../../../shared/errors.ts';
import { logAction } from '../../controls/index.ts';
import type { Deps } from '../../deps.ts';
import { isOperator } from '../../identity/index.ts';
import { mutedAmong, refuseIfBlocked } from '../people/relations.ts';
import { addToCount } from './counts.ts';
import { announceReply, retractReply } from './reply-notices.ts';
import { commentRows, likeRows, type CommentRow, type UndeletedComment } from './tables.ts';

export interface NewComment {
  marketId: string;
  body: string;
  parentId?: string | null;
}

async function requireComment(
  db: Connection,
  marketId: string,
  id: string,
  session?: ClientSession,
): Promise<CommentRow> {
  const comment = await commentRows(db).findOne({ _id: id, marketId }, null, { session }).lean();
  if (!comment) throw new HunchError('not_found', 'Comment not found');
  return comment;
}

export function findUndeletedComment(
  db: Connection,
  marketId: string,
  id: string,
  session?: ClientSession,
): Promise<UndeletedComment | null> {
  return commentRows(db)
    .findOne({ _id: id, marketId, authorId: { $ne: null } }, null, { session })
    .lean<UndeletedComment>()
    .exec();
}

export async function requireUndeletedComment(
  ...where: Parameters<typeof findUndeletedComment>
): Promise<UndeletedComment> {
  const comment = await findUndeletedComment(...where);
  if (!comment) throw new HunchError('not_found', 'Comment not found');
  return comment;
}

export async function setCommentHidden(db: Connection, id: string, hidden: boolean): Promise<void> {
  const toChange = { _id: id, authorId: { $ne: null }, hidden: hidden ? { $ne: true } : true };
  await db.transaction(async (session) => {
    const comment = await commentRows(db)
      .findOneAndUpdate(toChange, { hidden }, { session })
      .lean();
    if (!comment) return;
    await addToCount(db, comment.marketId, hidden ? -1 : 1, session);
    await retractReply(db, comment, session);
  });
}

interface Listing extends PageRequest {
  marketId: string;
  parentId?: string;
  sort: CommentSort;
}

/** The threads of a market, as sorted; or the replies in one thread, oldest first. */
export async function listComments(
  db: Connection,
  { marketId, parentId, sort, ...page }: Listing,
): Promise<Page<CommentRow[]>> {
  if (parentId) {
    await requireComment(db, marketId, parentId);
    return findPage(
      commentRows(db),
      { marketId, parentId },
      { by: 'createdAt', direction: 1 },
      page,
    );
  }
  await requireMarket(db, marketId);
  const threads = { marketId, parentId: null, $nor: [{ hidden: true, replyCount: 0 }] };
  const by = sort === 'top' ? 'likeCount' : 'createdAt';
  return findPage(commentRows(db), threads, { by, direction: -1 }, page);
}

export async function firstOfThread(
  db: Connection,
  marketId: string,
  commentId: string,
): Promise<CommentRow> {
  const comment = await requireComment(db, marketId, commentId);
  return comment.parentId ? requireComment(db, marketId, comment.parentId) : comment;
}

/**
 * Refuses a reply across a block, and gives the account to tell of any other. What a creator says
 * on their own market can always be answered, or a block would leave their word unchallenged.
 */
async function addresseeOf(
  db: Connection,
  replierId: string,
  { authorId }: CommentRow,
  creatorId: string,
): Promise<string | undefined> {
  if (authorId === null || authorId === replierId) return undefined;
  if (authorId !== creatorId) await refuseIfBlocked(db, replierId, authorId, 'reply to them');
  return (await mutedAmong(db, authorId, [replierId])).size > 0 ? undefined : authorId;
}

/** A reply to a reply joins the same thread. */
export async function postComment(
  deps: Pick<Deps, 'db' | 'now'>,
  userId: string,
  { marketId, body, parentId }: NewComment,
): Promise<CommentRow> {
  const { db, now } = deps;
  const market = await requireMarket(db, marketId);
  const rows = commentRows(db);
  return db.transaction(async (session) => {
    const answered = parentId ? await requireComment(db, marketId, parentId, session) : null;
    const comment: UndeletedComment = {
      _id: newId(),
      marketId,
      parentId: answered && (answered.parentId ?? answered._id),
      authorId: userId,
      body,
      replyCount: 0,
      likeCount: 0,
      createdAt: new Date(now()),
    };
    if (answered) {
      comment.notifiedId = await addresseeOf(db, userId, answered, creatorOf(market));
      await rows.updateOne({ _id: comment.parentId }, { $inc: { replyCount: 1 } }, { session });
      await announceReply(deps, comment, market.title, session);
    }
    await rows.create([comment], { session });
    await addToCount(db, marketId, 1, session);
    return comment;
  });
}

async function removeComment(
  db: Connection,
  comment: UndeletedComment,
  session: ClientSession,
): Promise<void> {
  const { _id, marketId, parentId, hidden } = comment;
  const rows = commentRows(db);
  if (parentId) {
    await rows.deleteOne({ _id }, { session });
    await rows.updateOne({ _id: parentId }, { $inc: { replyCount: -1 } }, { session });
    await retractReply(db, comment, session);
  } else {
    await rows.updateOne({ _id }, { authorId: null, body: '', likeCount: 0 }, { session });
  }
  await rows.deleteOne({ _id: parentId ?? _id, authorId: null, replyCount: 0 }, { session });
  await likeRows(db).deleteMany({ commentId: _id }, { session });
  if (!hidden) await addToCount(db, marketId, -1, session);
}

export async function deleteComment(
  { db, ledger }: Pick<Deps, 'db' | 'ledger'>,
  userId: string,
  { marketId, commentId, reason }: { marketId: string; commentId: string; reason?: string },
): Promise<void> {
  const { authorId: accountId } = await requireUndeletedComment(db, marketId, commentId);
  if (accountId !== userId) {
    if (!(await isOperator(db, userId))) {
      throw new HunchError('forbidden', 'Only its author or an operator may delete a comment');
    }
    if (!reason) throw invalidField('reason', "Give a reason to delete someone else's comment.");
    const action = { action: 'delete_comment', target: commentId, marketId, accountId, reason };
    await ledger.submit(logAction(userId, action));
  }

  await db.transaction(async (session) =>
    removeComment(db, await requireUndeletedComment(db, marketId, commentId, session), session),
  );
}
