import { z } from 'zod';
import { MAX_LENGTH } from '../limits.ts';
import { POSITIONS } from '../markets/trading.ts';
import { endpoint } from './endpoint.ts';
import { decimal, noContent, paging, requiredText, resourceId, text, timestamp } from './fields.ts';
import { inMarket } from './markets.ts';

export const commentView = z.object({
  id: z.string(),
  /** The author's public handle; null once the comment is deleted, and while it is hidden. */
  author: z.string().nullable(),
  authorIsDemo: z.boolean(),
  /** The author's largest position in the market, now. Null if their profile is private. */
  authorPosition: z
    .object({ outcomeId: z.string(), position: z.enum(POSITIONS), shares: decimal })
    .nullable(),
  body: z.string(),
  /** A deleted comment stays, emptied, only while it has replies. */
  deleted: z.boolean(),
  /** An operator has hidden it. It shows, emptied, if it is a reply or has replies. */
  hidden: z.boolean(),
  parentId: z.string().nullable(),
  replyCount: z.number(),
  createdAt: timestamp,
});

export const commentEndpoints = {
  listComments: endpoint({
    route: 'GET /api/markets/:marketId/comments',
    access: 'public',
    summary: "A market's comments, or with `parentId` the replies to one, oldest first",
    input: inMarket.extend({ parentId: resourceId.optional(), ...paging }),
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
    input: inMarket.extend({ commentId: resourceId, reason: text(MAX_LENGTH.reason).optional() }),
    output: noContent,
    rateLimit: 'writes',
  }),
};
