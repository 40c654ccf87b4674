import { z } from 'zod';
import { CASE_STATUSES } from '../controls.ts';
import { marketName, withReason } from './console.ts';
import { endpoint } from './endpoint.ts';
import { noContent, oneOf, pageSize, paging, resourceId, timestamp } from './fields.ts';

/** A market, or with `commentId` one of its comments. */
const subject = withReason.extend({ marketId: resourceId, commentId: resourceId.optional() });

/** All the reports of one market or comment. */
export const reportCaseView = z.object({
  status: z.enum(CASE_STATUSES),
  /** When it got that status. */
  since: timestamp,
  market: marketName,
  commentId: z.string().nullable(),
  /** The comment, or the market's description, and who wrote it. Null for a deleted comment. */
  content: z.object({ author: z.string(), text: z.string() }).nullable(),
  /** The pictures of a reported market and its outcomes. */
  imageUrls: z.array(z.string()),
  reportCount: z.number(),
  /** The latest few. */
  reports: z.array(z.object({ reporter: z.string(), reason: z.string(), createdAt: timestamp })),
});

export const reportEndpoints = {
  report: endpoint({
    route: 'POST /api/reports',
    access: 'user',
    summary: 'Flag a market or a comment to the operators; a repeat adds nothing',
    input: subject,
    output: noContent,
    rateLimit: 'reports',
  }),
  listReports: endpoint({
    route: 'GET /api/operator/reports',
    access: 'operator',
    summary: 'Flagged markets and comments: the open oldest first, the others newest first',
    input: z.object({
      status: oneOf(CASE_STATUSES).default('open'),
      ...paging,
      limit: pageSize(20),
    }),
    output: z.array(reportCaseView),
    paged: true,
  }),
  hide: endpoint({
    route: 'POST /api/operator/hide',
    access: 'operator',
    summary: 'Take a market out of lists and search, or a comment out of public answers',
    input: subject,
    output: noContent,
    rateLimit: 'writes',
  }),
  unhide: endpoint({
    route: 'POST /api/operator/unhide',
    access: 'operator',
    summary: 'Show a hidden market or comment again',
    input: subject,
    output: noContent,
    rateLimit: 'writes',
  }),
  dismiss: endpoint({
    route: 'POST /api/operator/dismiss',
    access: 'operator',
    summary: 'Close the open reports of a market or comment, and leave it as it is',
    input: subject,
    output: noContent,
    rateLimit: 'writes',
  }),
};
