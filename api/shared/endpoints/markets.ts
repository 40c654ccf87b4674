import { z } from 'zod';
import { MAX_LENGTH, MAX_OUTCOMES, MIN_LIQUIDITY, MIN_OUTCOMES } from '../limits.ts';
import { MAX_CATEGORY_LENGTH } from '../markets/categories.ts';
import { AUTHOR_ROLES, CHANGED_FIELDS } from '../markets/changes.ts';
import { RESOLVERS } from '../markets/resolvers.ts';
import { LONG_WAIT_REASONS } from '../markets/results.ts';
import { MAX_TAG_LENGTH, MAX_TAGS, spellTag, tagProblem } from '../markets/tags.ts';
import {
  CHART_RANGES,
  MARKET_STATUSES,
  POSITIONS,
  RESULT_KINDS,
  SIDES,
} from '../markets/trading.ts';
import { endpoint } from './endpoint.ts';
import {
  decimal,
  fraction,
  instant,
  microsAtLeast,
  oneOf,
  outcomeIdOrName,
  paging,
  requestId,
  requiredText,
  requiredVisibleText,
  resourceId,
  text,
  timestamp,
} from './fields.ts';

export const inMarket = z.object({ marketId: resourceId });
export const categorySlug = requiredText(MAX_CATEGORY_LENGTH)
  .toLowerCase()
  .describe('A slug from `GET /api/categories`');
export const tagName = requiredText(2 * MAX_TAG_LENGTH)
  .overwrite(spellTag)
  .superRefine((tag, context) => {
    const message = tagProblem(tag);
    if (message) context.addIssue({ code: 'custom', message });
  })
  .describe('Stored in lower case, with hyphens for spaces');
export const tagList = z
  .array(tagName)
  .max(MAX_TAGS)
  .overwrite((tags) => [...new Set(tags)]);
export const imageId = resourceId.describe('From `POST /api/images`');
const OUTCOME_COUNT = `must list ${MIN_OUTCOMES} to ${MAX_OUTCOMES} outcomes`;

export const categoryView = z.object({ slug: z.string(), name: z.string(), emoji: z.string() });

export const outcomeView = z.object({
  id: z.string(),
  name: z.string(),
  imageUrl: z.string().optional(),
  probability: decimal,
  openingProbability: decimal,
  /** 24 to 24.5 hours ago, or at the opening. Absent once resolved, and across a split of Other. */
  dayAgoProbability: decimal.optional(),
  /** Then and at each hour since, or one price if all are the same. Absent for a long shot. */
  sparkline: z.array(decimal).optional(),
  /** New outcomes can be split from this one. */
  other: z.literal(true).optional(),
  /** What a share pays if the market is void. Absent where a void refunds. */
  voidPayout: decimal.optional(),
  /** What one share paid, once the market is resolved. Absent after a void that refunds. */
  payout: decimal.optional(),
});

export const marketView = z.object({
  id: z.string(),
  title: z.string(),
  description: z.string(),
  rules: z.string(),
  /** Rises when the question, background, rules, outcomes or end date change. Orders send it back. */
  version: z.number(),
  status: z.enum(MARKET_STATUSES),
  endDate: timestamp,
  createdAt: timestamp,
  category: categoryView,
  /** A path on this server. */
  imageUrl: z.string().nullable(),
  tags: z.array(z.string()),
  creator: z.object({ handle: z.string(), demo: z.boolean() }),
  volume: decimal,
  liquidity: decimal,
  /** The pool's `b`, from which `poolDepth` draws its depth. */
  liquidityParameter: decimal,
  /** From then on only the book trades, and the prices are the book's. Most pools never close. */
  poolClosesAt: timestamp.optional(),
  providerCount: z.number(),
  /** The provisions that have given notice: what part of the pool leaves, and when at the earliest. */
  departures: z.array(z.object({ share: decimal, leavesAt: timestamp })),
  /** A taker pays this times `shares × price × (1 − price)`. */
  feeRate: decimal,
  seq: z.number(),
  outcomes: z.array(outcomeView),
  /** Who proposes the result. */
  resolver: z.enum(RESOLVERS),
  /** An operator has paused this market. `GET /api/site` tells of a pause of all trading. */
  halted: z.boolean(),
  /** The pause is not an operator's, and ends when the market's feed works again. */
  awaitsFeed: z.boolean(),
  /** Set while it is halted after a restore, until an operator has reviewed it. */
  review: z.object({ copyTakenAt: timestamp }).nullable(),
  hidden: z.boolean(),
  rulesLocked: z.boolean(),
  clarifications: z.array(z.object({ text: z.string(), createdAt: timestamp })),
  /** The result that is proposed, or an operator's ruling while it waits. */
  proposal: z
    .object({
      /** Acceptances and confirmations name it. An amendment gives the proposal a new one. */
      id: z.string(),
      proposedBy: z.enum(AUTHOR_ROLES),
      /** The handle of the operator who ruled. */
      operator: z.string().nullable(),
      /** Why a ruling waits the whole dispute window. */
      longWait: z.enum(LONG_WAIT_REASONS).nullable(),
      kind: z.enum(RESULT_KINDS),
      /** In the outcomes' order. All zero for a void that refunds. */
      payouts: z.array(decimal),
      evidence: z.string(),
      proposedAt: timestamp,
      /** Downtime, a freeze and a halt put it off. During one, it is the earliest possible end. */
      windowEndsAt: timestamp,
      /** The time left while the window stands still. Null while it runs. */
      pausedSecondsLeft: z.number().nullable(),
      /** Whether it becomes final with no operator, if nobody disputes it. */
      automatic: z.boolean(),
      /** When it does, as things stand. */
      finalAt: timestamp.nullable(),
      /** When an early proposal lapses and trading reopens, if nobody has ruled. */
      lapsesAt: timestamp.nullable(),
      /** What those who have not accepted a creator's proposal would lose by it together. */
      unacceptedLoss: decimal.nullable(),
      disputeCount: z.number(),
    })
    .nullable(),
  resolution: z
    .object({
      kind: z.enum(RESULT_KINDS),
      evidence: z.string(),
      /** The resolver, when its proposal became final by itself. */
      decidedBy: z.enum(['operator', ...RESOLVERS]),
      /** The operator's handle. */
      operator: z.string().nullable(),
      resolvedAt: timestamp,
    })
    .nullable(),
});

export const marketChangeView = z.object({
  id: z.string(),
  field: z.enum(CHANGED_FIELDS),
  /** What is added, an outcome or a clarification, comes from null. What is removed goes to null. */
  from: z.string().nullable(),
  to: z.string().nullable(),
  /** The market's, after this change. */
  version: z.number(),
  role: z.enum(AUTHOR_ROLES),
  /** A handle. Null for the feed. */
  author: z.string().nullable(),
  reason: z.string().nullable(),
  createdAt: timestamp,
});

export const levelView = z.object({ price: decimal, shares: decimal });
const depth = { bids: z.array(levelView), asks: z.array(levelView) };

/** In terms of YES on the outcome: a bid for NO at 30¢ is an ask at 70¢. */
export const bookView = z.object({
  seq: z.number(),
  outcomeId: z.string(),
  ...depth,
  pool: z.object({ price: decimal, ...depth }),
});

export const tradeView = z.object({
  id: z.string(),
  outcomeId: z.string(),
  position: z.enum(POSITIONS),
  side: z.enum(SIDES),
  shares: decimal,
  price: decimal,
  amount: decimal,
  createdAt: timestamp,
});

export const pricePointView = z.object({ time: timestamp, prices: z.record(z.string(), decimal) });

export const newOutcome = z.object({
  name: requiredVisibleText(MAX_LENGTH.outcomeName),
  probability: fraction.optional(),
  other: z
    .boolean()
    .optional()
    .describe('One of three or more may be the Other from which new outcomes are split'),
});

export function outcomeList<Outcome extends z.ZodType>(outcome: Outcome): z.ZodArray<Outcome> {
  return z.array(outcome).min(MIN_OUTCOMES, OUTCOME_COUNT).max(MAX_OUTCOMES, OUTCOME_COUNT);
}

export const marketEndpoints = {
  getMarket: endpoint({
    route: 'GET /api/markets/:marketId',
    access: 'public',
    summary: 'One market',
    input: inMarket,
    output: marketView,
  }),
  createMarket: endpoint({
    route: 'POST /api/markets',
    access: 'user',
    keyScope: 'create',
    summary: 'Open a market and fund its pool from cash',
    input: z.object({
      id: requestId,
      title: requiredVisibleText(MAX_LENGTH.title),
      description: text(MAX_LENGTH.description).default(''),
      rules: text(MAX_LENGTH.rules).default(''),
      category: categorySlug,
      tags: tagList.optional(),
      imageId: imageId.optional(),
      endDate: instant,
      liquidity: microsAtLeast(MIN_LIQUIDITY),
      outcomes: outcomeList(newOutcome.extend({ imageId: imageId.optional() })),
    }),
    output: marketView,
    rateLimit: 'writes',
    inBlockedCountry: 'refused',
    repeat: 'ledger',
  }),
  getBook: endpoint({
    route: 'GET /api/markets/:marketId/book',
    access: 'public',
    summary: "An outcome's resting orders and the pool's depth; the first outcome's by default",
    input: inMarket.extend({ outcome: outcomeIdOrName.optional() }),
    output: bookView,
  }),
  listTrades: endpoint({
    route: 'GET /api/markets/:marketId/trades',
    access: 'public',
    summary: "A market's trades",
    input: inMarket.extend(paging),
    output: z.array(tradeView),
    paged: true,
  }),
  priceHistory: endpoint({
    route: 'GET /api/markets/:marketId/history',
    access: 'public',
    summary: 'Prices from the start of a range until now, oldest first',
    input: inMarket.extend({ range: oneOf(CHART_RANGES).default('1D') }),
    output: z.array(pricePointView),
  }),
  listMarketChanges: endpoint({
    route: 'GET /api/markets/:marketId/changes',
    access: 'public',
    summary: 'Each edit, amendment and clarification of a market, newest first',
    input: inMarket.extend(paging),
    output: z.array(marketChangeView),
    paged: true,
  }),
  amendMarket: endpoint({
    route: 'PATCH /api/markets/:marketId',
    access: 'user',
    summary:
      'Reword a market as its creator, until someone else has ordered; or amend it as an operator',
    input: z.strictObject({
      marketId: resourceId,
      title: requiredVisibleText(MAX_LENGTH.title).optional(),
      description: text(MAX_LENGTH.description).optional(),
      rules: text(MAX_LENGTH.rules).optional(),
      category: categorySlug.optional().describe('For operators'),
      endDate: instant.optional().describe('For operators. It reopens a market that has closed'),
      reason: requiredText(MAX_LENGTH.reason)
        .optional()
        .describe('Public. An operator must give one'),
    }),
    output: marketView,
    rateLimit: 'writes',
  }),
  clarifyMarket: endpoint({
    route: 'POST /api/markets/:marketId/clarifications',
    access: 'user',
    summary: "Add a dated clarification to a market's rules, as its creator",
    input: inMarket.extend({ text: requiredText(MAX_LENGTH.clarification) }),
    output: marketView,
    rateLimit: 'writes',
  }),
};
