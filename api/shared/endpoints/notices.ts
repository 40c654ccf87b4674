import { z } from 'zod';
import { ALERT_DIRECTIONS, NOTICE_KINDS, OPTIONAL_NOTICE_KINDS } from '../accounts/notices.ts';
import { MAX_PAGE_SIZE } from '../limits.ts';
import { endpoint } from './endpoint.ts';
import {
  decimal,
  noContent,
  nothing,
  oneOf,
  outcomeIdOrName,
  paging,
  requiredText,
  resourceId,
  tickPrice,
  timestamp,
} from './fields.ts';

export const noticeView = z.object({
  id: z.string(),
  kind: z.enum(NOTICE_KINDS),
  title: z.string(),
  body: z.string(),
  /** What it is about, such as a market's title. */
  subject: z.string().nullable(),
  /** The page of the app that tells more. */
  path: z.string(),
  /** The proposal that it offers to accept, in the market of `path`. */
  proposalId: z.string().nullable(),
  read: z.boolean(),
  createdAt: timestamp,
});

export const alertView = z.object({
  id: z.string(),
  marketId: z.string(),
  marketTitle: z.string(),
  outcomeCount: z.number(),
  outcomeId: z.string(),
  outcomeName: z.string(),
  direction: z.enum(ALERT_DIRECTIONS),
  price: decimal,
  createdAt: timestamp,
});

const unreadCount = z.object({ count: z.number() });
const kindsOff = z.object({ off: z.array(z.enum(OPTIONAL_NOTICE_KINDS)) });
const kinds = z.array(oneOf(OPTIONAL_NOTICE_KINDS)).max(OPTIONAL_NOTICE_KINDS.length).default([]);

export const noticeEndpoints = {
  listNotices: endpoint({
    route: 'GET /api/notices',
    access: 'user',
    keyScope: 'read',
    summary: 'The inbox',
    input: z.object(paging),
    output: z.array(noticeView),
    paged: true,
  }),
  countUnreadNotices: endpoint({
    route: 'GET /api/notices/unread',
    access: 'user',
    keyScope: 'read',
    summary: 'How many notices are unread',
    input: nothing,
    output: unreadCount,
  }),
  markNoticesRead: endpoint({
    route: 'POST /api/notices/read',
    access: 'user',
    summary: 'Mark some notices as read, or with no `ids` all of them',
    input: z.strictObject({ ids: z.array(resourceId).max(MAX_PAGE_SIZE).optional() }),
    output: unreadCount,
    rateLimit: 'writes',
    repeat: 'harmless',
  }),
  getNoticeKinds: endpoint({
    route: 'GET /api/notices/kinds',
    access: 'user',
    summary: 'The kinds of notice that are turned off',
    input: nothing,
    output: kindsOff,
  }),
  switchNoticeKinds: endpoint({
    route: 'PATCH /api/notices/kinds',
    access: 'user',
    summary: 'Turn kinds of notice on or off',
    input: z
      .object({ on: kinds, off: kinds })
      .refine(({ on, off }) => !on.some((kind) => off.includes(kind)), {
        path: ['off'],
        error: 'names a kind that is also in on',
      }),
    output: kindsOff,
    rateLimit: 'writes',
  }),
  getPushKey: endpoint({
    route: 'GET /api/push/key',
    access: 'user',
    summary: 'The VAPID key with which a browser subscribes',
    input: nothing,
    output: z.object({ publicKey: z.string() }),
  }),
  subscribeToPush: endpoint({
    route: 'PUT /api/push/subscription',
    access: 'user',
    summary: 'Push notices to this browser for as long as this session lasts',
    input: z.object({
      endpoint: requiredText(2_000),
      p256dh: requiredText(100),
      auth: requiredText(100),
    }),
    output: noContent,
    rateLimit: 'writes',
  }),
  unsubscribeFromPush: endpoint({
    route: 'DELETE /api/push/subscription',
    access: 'user',
    summary: "Stop pushing to this session's browser",
    input: nothing,
    output: noContent,
    rateLimit: 'writes',
  }),
  setAlert: endpoint({
    route: 'POST /api/alerts',
    access: 'user',
    summary: "Ask for one notice when an outcome's price reaches a level",
    input: z.object({
      marketId: resourceId,
      outcome: outcomeIdOrName,
      price: tickPrice,
      /** By default, the way from the price now to `price`. */
      direction: oneOf(ALERT_DIRECTIONS).optional(),
    }),
    output: alertView,
    rateLimit: 'writes',
  }),
  listAlerts: endpoint({
    route: 'GET /api/alerts',
    access: 'user',
    keyScope: 'read',
    summary: 'The price alerts that are still waiting',
    input: nothing,
    output: z.array(alertView),
  }),
  removeAlert: endpoint({
    route: 'DELETE /api/alerts/:id',
    access: 'user',
    summary: 'Remove a price alert',
    input: z.object({ id: resourceId }),
    output: noContent,
    rateLimit: 'writes',
  }),
};
