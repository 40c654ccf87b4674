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
  replyCount: number;
  createdAt: Date;
}

export const commentRows = defineModel(
  'comments',
  new Schema<CommentRow>({
    _id: String,
    marketId: String,
    parentId: String,
    authorId: String,
    body: String,
    hidden: Boolean,
    replyCount: Number,
    createdAt: Date,
  })
    .index({ marketId: 1, parentId: 1, createdAt: -1, _id: -1 })
    .index({ marketId: 1, authorId: 1 }),
);
