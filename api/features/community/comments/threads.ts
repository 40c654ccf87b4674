// Every change to a thread writes its first comment, in a transaction. So a reply and a deletion
// that cross take turns, and neither leaves a reply without a thread or a count that is off.
import type { ClientSession, Connection } from 'mongoose';
import { requireMarket } from '../../../exchange/index.ts';
import type { Page } from '../../../http/route.ts';
import { findPage, type PageRequest } from '../../../platform/db/paging.ts';
import { newId } from '../../../platform/ids.ts';
import { HunchError, invalidField } from '../../../shared/errors.ts';
import { logAction } from '../../controls/index.ts';
import type { Deps } from '../../deps.ts';
import { isOperator } from '../../identity/index.ts';
import { commentRows, type CommentRow } from './tables.ts';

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

/** One that has not been deleted. It may be hidden. */
type UndeletedComment = CommentRow & { authorId: string };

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
  await commentRows(db).updateOne({ _id: id }, { hidden });
}

/** The threads of a market, newest first; or the replies in one thread, oldest first. */
export async function listComments(
  db: Connection,
  { marketId, parentId, ...page }: PageRequest & { marketId: string; parentId?: string },
): Promise<Page<CommentRow[]>> {
  await (parentId ? requireComment(db, marketId, parentId) : requireMarket(db, marketId));
  const filter = parentId
    ? { marketId, parentId }
    : { marketId, parentId: null, $nor: [{ hidden: true, replyCount: 0 }] };
  return findPage(commentRows(db), filter, { by: 'createdAt', direction: parentId ? 1 : -1 }, page);
}

export async function countComments(db: Connection, marketId: string): Promise<number> {
  await requireMarket(db, marketId);
  return commentRows(db).countDocuments({
    marketId,
    authorId: { $ne: null },
    hidden: { $ne: true },
  });
}

/** A reply to a reply joins the same thread. */
export async function postComment(
  { db, now }: Pick<Deps, 'db' | 'now'>,
  userId: string,
  { marketId, body, parentId }: NewComment,
): Promise<CommentRow> {
  await requireMarket(db, marketId);
  const rows = commentRows(db);
  const comment: CommentRow = {
    _id: newId(),
    marketId,
    parentId: null,
    authorId: userId,
    body,
    replyCount: 0,
    createdAt: new Date(now()),
  };
  if (!parentId) {
    await rows.create(comment);
    return comment;
  }
  return db.transaction(async (session) => {
    const answered = await requireComment(db, marketId, parentId, session);
    const reply = { ...comment, parentId: answered.parentId ?? answered._id };
    await rows.updateOne({ _id: reply.parentId }, { $inc: { replyCount: 1 } }, { session });
    await rows.create([reply], { session });
    return reply;
  });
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

  const rows = commentRows(db);
  await db.transaction(async (session) => {
    const { _id, parentId } = await requireUndeletedComment(db, marketId, commentId, session);
    if (parentId) {
      await rows.deleteOne({ _id }, { session });
      await rows.updateOne({ _id: parentId }, { $inc: { replyCount: -1 } }, { session });
    } else {
      await rows.updateOne({ _id }, { authorId: null, body: '' }, { session });
    }
    await rows.deleteOne({ _id: parentId ?? _id, authorId: null, replyCount: 0 }, { session });
  });
}
