import { Schema } from 'mongoose';
import { defineModel } from '../../../platform/db/model.ts';

export interface CommentRow {
  _id: string;
  marketId: string;
  /** The comment that began the thread; null for that comment itself. */
  parentId: string | null;
  /** Null once deleted: the row then stays, emptied, for as long as it has replies. */
  authorId: string | null;
  body: string;
  /** By an operator. The text is kept, so that they can show it again. */
  hidden?: boolean;
  /** The author of the comment that this reply answers, if they were sent a notice of it. */
  notifiedId?: string;
  replyCount: number;
  likeCount: number;
  createdAt: Date;
}

/** It may be hidden. */
export type UndeletedComment = CommentRow & { authorId: string };

export const commentRows = defineModel(
  'comments',
  new Schema<CommentRow>({
    _id: String,
    marketId: String,
    parentId: String,
    authorId: String,
    body: String,
    hidden: Boolean,
    notifiedId: String,
    replyCount: Number,
    likeCount: Number,
    createdAt: Date,
  })
    .index({ marketId: 1, parentId: 1, createdAt: -1, _id: -1 })
    .index({ marketId: 1, parentId: 1, likeCount: -1, _id: -1 })
    .index({ authorId: 1, createdAt: -1, _id: -1 }),
);

/** By market, its comments and replies that are neither deleted nor hidden. */
export const commentCounts = defineModel(
  'comment_counts',
  new Schema<{ _id: string; count: number }>({ _id: String, count: Number }),
);

interface LikeRow {
  _id: string;
  commentId: string;
  accountId: string;
}

export const likeId = (commentId: string, accountId: string): string => `${commentId}/${accountId}`;

export const likeRows = defineModel(
  'comment_likes',
  new Schema<LikeRow>({ _id: String, commentId: String, accountId: String })
    .index({ commentId: 1 })
    .index({ accountId: 1 }),
);
