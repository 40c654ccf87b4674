import { z } from 'zod';
import { FEED_KINDS, MAX_TOP_HOLDERS, RELATIONS } from '../community.ts';
import { MARKET_STATUSES, POSITIONS, SIDES } from '../markets/trading.ts';
import { endpoint } from './endpoint.ts';
import {
  decimal,
  noContent,
  oneOf,
  outcomeIdOrName,
  pageSize,
  paging,
  resourceId,
  timestamp,
} from './fields.ts';
import { inMarket } from './markets.ts';

const byHandle = z.object({ handle: resourceId });
const person = z.object({ handle: z.string(), demo: z.boolean() });

export const traderView = person.extend({
  /** Whether they show their positions, trades and profit. */
  publicProfile: z.boolean(),
  followers: z.number(),
  /** The caller's to them. */
  relation: z.enum(RELATIONS).nullable(),
});

export const relationView = person.extend({ id: z.string(), kind: z.enum(RELATIONS) });

export const createdMarketView = z.object({
  id: z.string(),
  title: z.string(),
  status: z.enum(MARKET_STATUSES),
  volume: decimal,
  /** What became of the creator's result. Null until that is known, or if nobody else traded. */
  verdict: z.enum(['stood', 'overturned']).nullable(),
  createdAt: timestamp,
});

const holders = z.array(person.extend({ shares: decimal }));
export const topHoldersView = z.object({ yes: holders, no: holders });

const feedItem = z.object({
  id: z.string(),
  trader: person,
  market: z.object({ id: z.string(), title: z.string(), outcomeCount: z.number() }),
  createdAt: timestamp,
});

export const feedItemView = z.discriminatedUnion('kind', [
  feedItem.extend({ kind: z.literal('market') }),
  feedItem.extend({ kind: z.literal('comment'), body: z.string(), threadId: z.string() }),
  feedItem.extend({
    kind: z.literal('trade'),
    side: z.enum(SIDES),
    outcome: z.object({ id: z.string(), name: z.string() }),
    position: z.enum(POSITIONS),
    shares: decimal,
    price: decimal,
  }),
]);

export const peopleEndpoints = {
  getTrader: endpoint({
    route: 'GET /api/traders/:handle',
    access: 'optional',
    keyScope: 'read',
    summary: 'What anyone may know of a trader, public or private',
    input: byHandle,
    output: traderView,
  }),
  listCreatedMarkets: endpoint({
    route: 'GET /api/traders/:handle/markets',
    access: 'public',
    summary: 'The markets that a trader created, newest first, and how their results fared',
    input: byHandle.extend(paging),
    output: z.array(createdMarketView),
    paged: true,
  }),
  topHolders: endpoint({
    route: 'GET /api/markets/:marketId/holders',
    access: 'public',
    summary: `The ${MAX_TOP_HOLDERS} largest holders on each side, of those who show their positions`,
    input: inMarket.extend({ outcome: outcomeIdOrName.optional() }),
    output: topHoldersView,
  }),
  listRelations: endpoint({
    route: 'GET /api/user/relations',
    access: 'user',
    summary: 'Whom you follow, have muted or have blocked, the latest first',
    input: z.object({ kind: oneOf(RELATIONS).default('follow'), ...paging }),
    output: z.array(relationView),
    paged: true,
  }),
  setRelation: endpoint({
    route: 'PUT /api/user/relations/:handle',
    access: 'user',
    summary: 'Follow, mute or block a trader, in place of either of the others',
    input: byHandle.extend({ kind: oneOf(RELATIONS) }),
    output: noContent,
    rateLimit: 'writes',
  }),
  endRelation: endpoint({
    route: 'DELETE /api/user/relations/:handle',
    access: 'user',
    summary: 'Unfollow, unmute or unblock a trader',
    input: byHandle.extend({ kind: oneOf(RELATIONS) }),
    output: noContent,
    rateLimit: 'writes',
  }),
  followingFeed: endpoint({
    route: 'GET /api/following/feed',
    access: 'user',
    keyScope: 'read',
    summary: 'The markets, comments and shown trades of those whom you follow, newest first',
    input: z.object({ kind: oneOf(FEED_KINDS).optional(), ...paging, limit: pageSize(30) }),
    output: z.array(feedItemView),
    paged: true,
  }),
};
