import { z } from 'zod';
import { QUEUE_KINDS } from '../controls.ts';
import { MAX_LENGTH } from '../limits.ts';
import { OTHER_QUEUE_NAMES, type OtherQueueName } from '../operator-queues.ts';
import { endpoint } from './endpoint.ts';
import { decimal, nothing, paging, requiredText, resourceId, timestamp } from './fields.ts';

// Strict, so that a field meant to narrow an action is never silently dropped.
export const withReason = z.strictObject({ reason: requiredText(MAX_LENGTH.reason) });
export const onAccount = withReason.extend({ accountId: resourceId });

export const marketName = z.object({ id: z.string(), title: z.string() });

const queueCounts = Object.fromEntries(OTHER_QUEUE_NAMES.map((name) => [name, z.number()]));

/** How many things of each kind wait for an operator. */
export const workloadView = z.object({
  markets: z.record(z.enum(QUEUE_KINDS), z.number()),
  ...(queueCounts as Record<OtherQueueName, z.ZodNumber>),
  /** The transfers in suspense that are too small to wait for an operator. */
  dust: z.object({ count: z.number(), amount: decimal }),
});

export const operatorActionView = z.object({
  id: z.string(),
  /** The operator's handle. */
  operator: z.string(),
  action: z.string(),
  target: z.string().nullable(),
  market: marketName.nullable(),
  /** The handle of the account that it concerned. */
  account: z.string().nullable(),
  amount: decimal.nullable(),
  /** When what it imposed ends. */
  until: timestamp.nullable(),
  reason: z.string(),
  createdAt: timestamp,
});

export const consoleEndpoints = {
  workload: endpoint({
    route: 'GET /api/operator/workload',
    access: 'operator',
    summary: 'How many things of each kind wait for an operator',
    input: nothing,
    output: workloadView,
  }),
  operatorLog: endpoint({
    route: 'GET /api/operator/actions',
    access: 'operator',
    summary: 'All that operators have done, and why',
    input: z.object(paging),
    output: z.array(operatorActionView),
    paged: true,
  }),
};
