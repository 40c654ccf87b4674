import { z } from 'zod';
import { MIN_BUY } from '../limits.ts';
import {
  CANCEL_REASONS,
  ORDER_STATUSES,
  POSITIONS,
  SIDES,
  TIMES_IN_FORCE,
} from '../markets/trading.ts';
import { toDecimal } from '../money.ts';
import { endpoint } from './endpoint.ts';
import {
  decimal,
  flag,
  fraction,
  instant,
  marketVersion,
  micros,
  oneOf,
  optionalOrNull,
  outcomeIdOrName,
  paging,
  positiveMicros,
  requestId,
  resourceId,
  tickPrice,
  timestamp,
} from './fields.ts';

const orderTerms = z.object({
  marketId: resourceId,
  outcome: outcomeIdOrName,
  side: oneOf(SIDES),
  position: oneOf(POSITIONS)
    .default('yes')
    .describe("`no` pays if any other outcome wins. All prices in the order are this position's"),
  amount: positiveMicros.optional().meta({
    description: 'Dollars, with the fee. Give exactly one of `amount`, `shares` and `all`',
    examples: ['10'],
  }),
  shares: positiveMicros.optional(),
  all: flag.optional().describe('Sell the whole position'),
  limitPrice: optionalOrNull(tickPrice).describe(
    'The worst price for any one share, fees aside: 0.001 to 0.999, in steps of 0.001',
  ),
  timeInForce: oneOf(TIMES_IN_FORCE)
    .optional()
    .describe('By default `gtc` with a `limitPrice`, and `ioc` without'),
  expiresAt: optionalOrNull(instant).describe('When a resting order is cancelled'),
  maxPrice: micros.optional().describe('The highest average price of a buy'),
  minPrice: fraction.optional().describe('The lowest average price of a sale'),
});

export type OrderTerms = z.output<typeof orderTerms>;

function checkTermsAgree(terms: OrderTerms, context: z.RefinementCtx): void {
  const reject = (field: keyof OrderTerms, message: string): void =>
    context.addIssue({ code: 'custom', path: [field], message });
  const { side, amount, limitPrice, timeInForce } = terms;

  if ([amount, terms.shares, terms.all].filter(Boolean).length !== 1) {
    reject('amount', 'Give exactly one of amount, shares and all');
  }
  if (side === 'buy') {
    if (terms.all) reject('all', 'is for selling only');
    if (terms.minPrice !== undefined) reject('minPrice', 'is for selling; a buy takes maxPrice');
    if (amount && amount < MIN_BUY) reject('amount', `must be at least ${toDecimal(MIN_BUY)}`);
  } else if (terms.maxPrice !== undefined) {
    reject('maxPrice', 'is for buying; a sale takes minPrice');
  }

  const asksToRest = timeInForce === 'gtc' || timeInForce === 'post_only';
  if (asksToRest && limitPrice === undefined)
    reject('limitPrice', `is required for ${timeInForce}`);
  if (terms.expiresAt && !(timeInForce ? asksToRest : limitPrice)) {
    reject('expiresAt', 'is only for an order that can rest: gtc or post_only');
  }
}

/** Each is left out when there are none. */
const sideEffects = {
  redeemed: decimal
    .optional()
    .describe('Shares that meet your shares of the other side at once. Each pair pays $1 of cash'),
  cancelledOrders: z
    .number()
    .optional()
    .describe('Your own resting orders that placing it cancels, as they stand in its way'),
};

const fee = decimal.describe("The taker's fee, which the amount and the average price include");

export const quoteView = z.object({
  /** What would fill now. The rest of a limit order would rest. */
  shares: decimal,
  amount: decimal,
  fee,
  averagePrice: decimal,
  /** The price of the position asked for, so 1 less the probability for a NO. */
  priceBefore: decimal,
  priceAfter: decimal,
  restingShares: decimal,
  /** The cash that the resting part of a buy would reserve. */
  reserved: decimal,
  ...sideEffects,
  redeemedLater: decimal.optional().describe('Further pairs, as the resting part of a buy fills'),
});

export const orderView = z.object({
  id: z.string(),
  marketId: z.string(),
  marketTitle: z.string(),
  outcomeId: z.string(),
  outcomeName: z.string(),
  side: z.enum(SIDES),
  position: z.enum(POSITIONS),
  limitPrice: decimal.nullable(),
  timeInForce: z.enum(TIMES_IN_FORCE),
  expiresAt: timestamp.nullable(),
  status: z.enum(ORDER_STATUSES),
  cancelReason: z.enum(CANCEL_REASONS).nullable(),
  filledShares: decimal,
  filledAmount: decimal,
  fee,
  averagePrice: decimal,
  /** What still rests in the book. */
  remainingShares: decimal,
  amendments: z.number().optional().describe('How often it has been amended, if ever'),
  ...sideEffects,
  createdAt: timestamp,
});

export const fillView = z.object({
  id: z.string(),
  orderId: z.string(),
  marketId: z.string(),
  outcomeId: z.string(),
  side: z.enum(SIDES),
  position: z.enum(POSITIONS),
  shares: decimal,
  amount: decimal,
  fee,
  role: z.enum(['maker', 'taker']),
  price: decimal,
  createdAt: timestamp,
});

// Strict, because a misspelt field would otherwise leave the old term standing.
const orderAmendment = z
  .strictObject({
    id: requestId,
    orderId: resourceId,
    limitPrice: tickPrice.optional().meta({ examples: ['0.4'] }),
    shares: positiveMicros
      .optional()
      .describe('The whole size, with what has filled. If as many have filled, the order ends'),
    expiresAt: instant.nullable().optional().describe('Null removes the expiry'),
    marketVersion,
  })
  .refine(
    ({ limitPrice, shares, expiresAt }) =>
      [limitPrice, shares, expiresAt].some((term) => term !== undefined),
    { path: ['shares'], error: 'Give at least one of limitPrice, shares and expiresAt' },
  );

export type OrderAmendment = z.output<typeof orderAmendment>;

const lotView = z.object({ outcomeId: z.string(), position: z.enum(POSITIONS), shares: decimal });

const redemptionView = z.object({
  amount: decimal.describe('The cash freed, which is 0 if no shares offset'),
  given: z.array(lotView),
  received: z.array(lotView),
});

export type RedemptionView = z.output<typeof redemptionView>;

export const orderEndpoints = {
  quote: endpoint({
    route: 'GET /api/markets/:marketId/quote',
    access: 'optional',
    keyScope: 'read',
    summary: "What an order would fill now, whatever the caller's cash",
    input: orderTerms.extend({ side: oneOf(SIDES).default('buy') }).superRefine(checkTermsAgree),
    output: quoteView,
  }),
  placeOrder: endpoint({
    route: 'POST /api/orders',
    access: 'user',
    keyScope: 'trade',
    summary: 'Buy or sell with cash',
    // Strict, because a misspelt limitPrice would otherwise trade at any price.
    input: z
      .strictObject({ id: requestId, ...orderTerms.shape, marketVersion })
      .superRefine(checkTermsAgree),
    output: orderView,
    rateLimit: 'orders',
    inBlockedCountry: 'sell only',
    repeat: 'ledger',
  }),
  listOrders: endpoint({
    route: 'GET /api/orders',
    access: 'user',
    keyScope: 'read',
    summary: "The account's orders",
    input: z.object({
      status: oneOf(ORDER_STATUSES).optional(),
      marketId: resourceId.optional(),
      ...paging,
    }),
    output: z.array(orderView),
    paged: true,
  }),
  getOrder: endpoint({
    route: 'GET /api/orders/:id',
    access: 'user',
    keyScope: 'read',
    summary: 'One order, by the id that its caller chose',
    input: z.object({ id: resourceId }),
    output: orderView,
  }),
  amendOrder: endpoint({
    route: 'PATCH /api/orders/:orderId',
    access: 'user',
    keyScope: 'trade',
    summary:
      'Change a resting order in one step. It keeps its place unless it grows or its price changes',
    input: orderAmendment,
    output: orderView,
    rateLimit: 'orders',
    repeat: 'ledger',
  }),
  redeem: endpoint({
    route: 'POST /api/markets/:marketId/redemption',
    access: 'user',
    keyScope: 'trade',
    summary: 'Take now, as cash, what your shares in a market pay whichever outcome wins',
    input: z.object({ id: requestId, marketId: resourceId }),
    output: redemptionView,
    rateLimit: 'orders',
    repeat: 'ledger',
  }),
  cancelOrder: endpoint({
    route: 'DELETE /api/orders/:id',
    access: 'user',
    keyScope: 'trade',
    summary: 'Cancel what rests of an order; one that has ended is returned as it is',
    input: z.object({ id: resourceId }),
    output: orderView,
    rateLimit: 'orders',
  }),
};
