import { z } from 'zod';
import { STOP_CANCEL_REASONS, STOP_KINDS, STOP_STATUSES } from '../markets/stops.ts';
import { POSITIONS } from '../markets/trading.ts';
import { endpoint } from './endpoint.ts';
import {
  decimal,
  marketVersion,
  oneOf,
  outcomeIdOrName,
  paging,
  positiveMicros,
  requestId,
  resourceId,
  tickPrice,
  timestamp,
} from './fields.ts';

// Strict, because a misspelt `shares` would otherwise sell the whole position.
const newStop = z
  .strictObject({
    id: requestId,
    marketId: resourceId,
    outcome: outcomeIdOrName,
    position: oneOf(POSITIONS).default('yes'),
    kind: oneOf(STOP_KINDS),
    triggerPrice: tickPrice.describe(
      "The position's own price, so 1 less the probability for `no`",
    ),
    worstPrice: tickPrice
      .optional()
      .describe('It sells no lower. By default, low enough for the pool to buy every share'),
    shares: positiveMicros.optional().describe('By default, all that are held now'),
    marketVersion,
  })
  .refine(({ triggerPrice, worstPrice = triggerPrice }) => worstPrice <= triggerPrice, {
    path: ['worstPrice'],
    error: 'cannot be above triggerPrice',
  });

export type NewStop = z.output<typeof newStop>;

export const stopView = z.object({
  id: z.string(),
  marketId: z.string(),
  marketTitle: z.string(),
  outcomeCount: z.number(),
  /** The position that it guards, in the terms in which the portfolio lists it. */
  positionId: z.string(),
  outcomeId: z.string(),
  outcomeName: z.string(),
  position: z.enum(POSITIONS),
  kind: z.enum(STOP_KINDS),
  triggerPrice: decimal,
  worstPrice: decimal,
  shares: decimal.describe('What it would sell, or set out to sell. It shrinks with the position'),
  status: z.enum(STOP_STATUSES),
  cancelReason: z.enum(STOP_CANCEL_REASONS).nullable(),
  orderId: z
    .string()
    .nullable()
    .describe('The sale that it placed, which may have sold part, or nothing'),
  filledShares: decimal,
  filledAmount: decimal,
  averagePrice: decimal,
  createdAt: timestamp,
  endedAt: timestamp.nullable(),
});

export const stopEndpoints = {
  setStop: endpoint({
    route: 'POST /api/stops',
    access: 'user',
    keyScope: 'trade',
    summary: 'Set a stop-loss or a take-profit on a position',
    input: newStop,
    output: stopView,
    rateLimit: 'orders',
    repeat: 'ledger',
  }),
  listStops: endpoint({
    route: 'GET /api/stops',
    access: 'user',
    keyScope: 'read',
    summary: "The account's stop-losses and take-profits",
    input: z.object({ status: oneOf(STOP_STATUSES).optional(), ...paging }),
    output: z.array(stopView),
    paged: true,
  }),
  getStop: endpoint({
    route: 'GET /api/stops/:id',
    access: 'user',
    keyScope: 'read',
    summary: 'One stop, by the id that its caller chose',
    input: z.object({ id: resourceId }),
    output: stopView,
  }),
  cancelStop: endpoint({
    route: 'DELETE /api/stops/:id',
    access: 'user',
    keyScope: 'trade',
    summary: 'Cancel a stop; one that has ended is returned as it is',
    input: z.object({ id: resourceId }),
    output: stopView,
    rateLimit: 'orders',
  }),
};
