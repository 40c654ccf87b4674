import { z } from 'zod';
import { COMMENT_SORTS } from '../community.ts';
import { MAX_LENGTH } from '../limits.ts';
import { POSITIONS } from '../markets/trading.ts';
import { endpoint } from './endpoint.ts';
import {
  decimal,
  noContent,
  oneOf,
  paging,
  requiredText,
  resourceId,
  text,
  timestamp,
} from './fields.ts';
import { inMarket } from './markets.ts';

export const commentView = z.object({
  id: z.string(),
  /** The author's public handle; null once the comment is deleted, and while it is hidden. */
  author: z.string().nullable(),
  authorIsDemo: z.boolean(),
  /** The author's largest position in the market, now. Null unless they chose to show it. */
  authorPosition: z
    .object({ outcomeId: z.string(), position: z.enum(POSITIONS), shares: decimal })
    .nullable(),
  /** The caller has muted or blocked the author. */
  authorIsMuted: z.boolean(),
  body: z.string(),
  /** A deleted comment stays, emptied, only while it has replies. */
  deleted: z.boolean(),
  /** An operator has hidden it. It shows, emptied, if it is a reply or has replies. */
  hidden: z.boolean(),
  parentId: z.string().nullable(),
  replyCount: z.number(),
  likeCount: z.number(),
  /** By the caller. */
  liked: z.boolean(),
  createdAt: timestamp,
});

const onComment = inMarket.extend({ commentId: resourceId });

export const commentEndpoints = {
  listComments: endpoint({
    route: 'GET /api/markets/:marketId/comments',
    access: 'optional',
    keyScope: 'read',
    summary: "A market's comments, or with `parentId` the replies to one, oldest first",
    input: inMarket.extend({
      parentId: resourceId.optional(),
      sort: oneOf(COMMENT_SORTS).default('newest').describe('`top` is the most liked first'),
      ...paging,
    }),
    output: z.array(commentView),
    paged: true,
  }),
  countComments: endpoint({
    route: 'GET /api/markets/:marketId/comments/count',
    access: 'public',
    summary: 'How many comments and replies a market has',
    input: inMarket,
    output: z.object({ count: z.number() }),
  }),
  getThread: endpoint({
    route: 'GET /api/markets/:marketId/threads/:commentId',
    access: 'optional',
    keyScope: 'read',
    summary: 'The first comment of the thread that a comment is in',
    input: onComment,
    output: commentView,
  }),
  postComment: endpoint({
    route: 'POST /api/markets/:marketId/comments',
    access: 'user',
    summary: 'Comment on a market, or reply to a comment',
    input: inMarket.extend({
      body: requiredText(MAX_LENGTH.comment),
      parentId: resourceId.nullish(),
    }),
    output: commentView,
    rateLimit: 'comments',
  }),
  deleteComment: endpoint({
    route: 'DELETE /api/markets/:marketId/comments/:commentId',
    access: 'user',
    summary: 'Delete a comment, as its author, or as an operator who gives a reason',
    input: onComment.extend({ reason: text(MAX_LENGTH.reason).optional() }),
    output: noContent,
    rateLimit: 'writes',
  }),
  likeComment: endpoint({
    route: 'PUT /api/markets/:marketId/comments/:commentId/like',
    access: 'user',
    summary: 'Like a comment',
    input: onComment,
    output: noContent,
    rateLimit: 'writes',
  }),
  unlikeComment: endpoint({
    route: 'DELETE /api/markets/:marketId/comments/:commentId/like',
    access: 'user',
    summary: 'Take back a like',
    input: onComment,
    output: noContent,
    rateLimit: 'writes',
  }),
};
