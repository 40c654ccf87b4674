import { z } from 'zod';
import { ERROR_STATUS, type ErrorCode } from '../errors.ts';
import { MAX_BATCH_ITEMS, MAX_BREAKER_SECONDS, MAX_DEAD_MAN_SECONDS } from '../limits.ts';
import { endpoint } from './endpoint.ts';
import { decimal, nothing, paging, positiveMicros, resourceId, timestamp } from './fields.ts';
import { fillView, orderEndpoints, orderView } from './orders.ts';

const batchItem = z.union([
  orderEndpoints.placeOrder.input.safeExtend({ action: z.literal('place') }),
  orderEndpoints.amendOrder.input.safeExtend({ action: z.literal('amend') }),
  z.object({ action: z.literal('cancel'), id: resourceId }),
]);

export type BatchItem = z.input<typeof batchItem>;

/** Typed and described as an item, but checked by the handler, so that a bad one fails alone. */
const uncheckedItem = z
  .unknown()
  .meta({ anyOf: z.toJSONSchema(batchItem, { io: 'input' }).anyOf }) as z.ZodType<
  unknown,
  BatchItem
>;

const batchAnswer = z.discriminatedUnion('ok', [
  z.object({ ok: z.literal(true), order: orderView }),
  z.object({
    ok: z.literal(false),
    error: z.object({
      message: z.string(),
      code: z.enum(Object.keys(ERROR_STATUS) as ErrorCode[]),
      fields: z.record(z.string(), z.string()).optional(),
    }),
  }),
]);

export type BatchAnswer = z.output<typeof batchAnswer>;

const deadManView = z.object({
  firesAt: timestamp.nullable().describe('Null while the timer is off'),
  lastFiredAt: timestamp.nullable(),
});

export type DeadManView = z.output<typeof deadManView>;

const breakerView = z.object({
  status: z.enum(['off', 'armed', 'tripped']),
  amount: decimal.nullable(),
  seconds: z.number().nullable(),
  filled: decimal.describe('What counts towards `amount` now, or what tripped it'),
  trippedAt: timestamp.nullable(),
});

export type BreakerView = z.output<typeof breakerView>;

function secondsUpTo(most: number): z.ZodInt {
  const message = `must be a whole number from 1 to ${most.toLocaleString('en-US')}`;
  return z.int(message).min(1, message).max(most, message);
}

export const programEndpoints = {
  batchOrders: endpoint({
    route: 'POST /api/orders/batch',
    access: 'user',
    keyScope: 'trade',
    summary: 'Place, amend and cancel orders in the order given, with an answer for each',
    input: z.strictObject({
      items: z
        .array(uncheckedItem)
        .max(MAX_BATCH_ITEMS)
        .meta({ examples: [[{ action: 'cancel', id: 'ORDER_ID' }]] }),
    }),
    output: z.array(batchAnswer),
    rateLimit: 'orders',
    countsEach: ['items'],
  }),
  cancelAllOrders: endpoint({
    route: 'POST /api/orders/cancel-all',
    access: 'user',
    keyScope: 'trade',
    summary: 'Cancel every open order, or those in one market',
    // Strict, because a misspelt marketId would otherwise cancel in every market.
    input: z.strictObject({ marketId: resourceId.optional() }),
    output: z.object({ cancelled: z.array(z.string()).describe('The ids of the orders') }),
    rateLimit: 'orders',
  }),
  getDeadMan: endpoint({
    route: 'GET /api/dead-man',
    access: 'user',
    keyScope: 'read',
    summary: "The account's dead-man timer",
    input: nothing,
    output: deadManView,
  }),
  setDeadMan: endpoint({
    route: 'PUT /api/dead-man',
    access: 'user',
    keyScope: 'trade',
    summary: 'Cancel every open order in so many seconds, unless this is called again by then',
    input: z.strictObject({
      seconds: secondsUpTo(MAX_DEAD_MAN_SECONDS),
    }),
    output: deadManView,
    rateLimit: 'orders',
  }),
  stopDeadMan: endpoint({
    route: 'DELETE /api/dead-man',
    access: 'user',
    keyScope: 'trade',
    summary: 'Turn the dead-man timer off',
    input: nothing,
    output: deadManView,
    rateLimit: 'orders',
  }),
  getBreaker: endpoint({
    route: 'GET /api/breaker',
    access: 'user',
    keyScope: 'read',
    summary: "The account's breaker",
    input: nothing,
    output: breakerView,
  }),
  armBreaker: endpoint({
    route: 'PUT /api/breaker',
    access: 'user',
    keyScope: 'trade',
    summary:
      'Cancel every open order once resting orders fill for so many dollars in so many seconds',
    input: z.strictObject({
      amount: positiveMicros.meta({ examples: ['500'] }),
      seconds: secondsUpTo(MAX_BREAKER_SECONDS),
    }),
    output: breakerView,
    rateLimit: 'orders',
  }),
  stopBreaker: endpoint({
    route: 'DELETE /api/breaker',
    access: 'user',
    keyScope: 'trade',
    summary: 'Turn the breaker off',
    input: nothing,
    output: breakerView,
    rateLimit: 'orders',
  }),
  listFills: endpoint({
    route: 'GET /api/fills',
    access: 'user',
    keyScope: 'read',
    summary: "The account's fills: newest first, or with `after` oldest first",
    input: z.object({
      after: z
        .string()
        .regex(/^(0|\d{12}-\d{5})$/, "must be a fill's id, or 0 for the beginning")
        .optional()
        .describe('The id of the last fill seen, or 0 for the beginning'),
      marketId: resourceId.optional(),
      ...paging,
    }),
    output: z.array(fillView),
    paged: true,
  }),
};
