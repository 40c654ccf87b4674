import { z } from 'zod';
import { QUEUE_KINDS } from '../controls.ts';
import { MAX_LENGTH } from '../limits.ts';
import { withReason } from './console.ts';
import { endpoint } from './endpoint.ts';
import {
  instant,
  noContent,
  oneOf,
  paging,
  requiredText,
  resourceId,
  timestamp,
} from './fields.ts';
import { marketView } from './markets.ts';
import { disputeView } from './resolution.ts';

const onMarket = withReason.extend({ marketId: resourceId });

export const queueEntryView = z.object({
  market: marketView,
  /** When its trading stopped, or will. */
  closedAt: timestamp,
  /** The first few. `market.proposal` counts them all. */
  disputes: z.array(disputeView),
});

export const moderationEndpoints = {
  operatorQueue: endpoint({
    route: 'GET /api/operator/queue',
    access: 'operator',
    summary: 'The markets of one kind that wait for an operator, oldest first',
    input: z.object({ kind: oneOf(QUEUE_KINDS).default('disputed'), ...paging }),
    output: z.array(queueEntryView),
    paged: true,
  }),
  removeClarification: endpoint({
    route: 'POST /api/operator/markets/:marketId/remove-clarification',
    access: 'operator',
    summary: "Take a clarification out of a market's rules",
    input: onMarket.extend({ createdAt: instant.describe("The clarification's") }),
    output: marketView,
  }),
  findMarkets: endpoint({
    route: 'GET /api/operator/markets',
    access: 'operator',
    summary: 'Search all markets, hidden ones too, newest first',
    input: z.object({ search: requiredText(MAX_LENGTH.search), ...paging }),
    output: z.array(marketView),
    paged: true,
  }),
  haltTrading: endpoint({
    route: 'POST /api/operator/halt',
    access: 'operator',
    summary: 'Pause trading in every market',
    input: withReason,
    output: noContent,
    rateLimit: 'writes',
  }),
  resumeTrading: endpoint({
    route: 'POST /api/operator/resume',
    access: 'operator',
    summary: 'End a pause of all trading',
    input: withReason,
    output: noContent,
    rateLimit: 'writes',
  }),
  haltMarket: endpoint({
    route: 'POST /api/operator/markets/:marketId/halt',
    access: 'operator',
    summary: 'Pause a market, and keep its proposal from becoming final by itself',
    input: onMarket,
    output: marketView,
    rateLimit: 'writes',
  }),
  resumeMarket: endpoint({
    route: 'POST /api/operator/markets/:marketId/resume',
    access: 'operator',
    summary: "End a market's pause",
    input: onMarket,
    output: marketView,
    rateLimit: 'writes',
  }),
};
