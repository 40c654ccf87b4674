import { z } from 'zod';
import { MAX_LENGTH, MAX_OUTCOMES } from '../limits.ts';
import { POSITIONS } from '../markets/trading.ts';
import { endpoint } from './endpoint.ts';
import {
  decimal,
  fraction,
  nothing,
  outcomeIdOrName,
  paging,
  requiredText,
  text,
  timestamp,
} from './fields.ts';
import { inMarket, marketView } from './markets.ts';

export const disputeView = z.object({
  id: z.string(),
  /** The disputer's public handle. */
  author: z.string(),
  reason: z.string(),
  createdAt: timestamp,
});

export const eligibilityView = z.object({
  /** What the proposer holds in the market, besides its pool. Empty once it has been paid out. */
  proposerPositions: z.array(
    z.object({ outcomeId: z.string(), position: z.enum(POSITIONS), shares: decimal }),
  ),
  /** The outcome that led on average over the last day, once the end date has passed. */
  leadingOutcomeId: z.string().nullable(),
  /** Whether the caller can dispute now; if not, why. */
  dispute: z.enum(['allowed', 'done', 'not_a_holder', 'cooling_down', 'closed']),
  coolDownEndsAt: timestamp.nullable(),
});

export const resolutionEndpoints = {
  resolveMarket: endpoint({
    route: 'POST /api/markets/:marketId/resolution',
    access: 'user',
    summary: 'Propose a result, as the creator; decide it or reject the proposal, as an operator',
    input: inMarket.extend({
      outcome: outcomeIdOrName.optional(),
      void: z.boolean().optional(),
      /** In the outcomes' order, or keyed by outcome id or name. */
      payouts: z
        .union([z.array(fraction).max(MAX_OUTCOMES), z.record(outcomeIdOrName, fraction)], {
          error: 'must give each outcome a decimal from 0 to 1, as a list or by outcome',
        })
        .optional(),
      reject: z.boolean().optional(),
      /** Required with a result. With `reject` it is the reason. */
      evidence: text(MAX_LENGTH.evidence).default(''),
    }),
    output: marketView,
    rateLimit: 'writes',
  }),
  disputeEligibility: endpoint({
    route: 'GET /api/markets/:marketId/resolution',
    access: 'optional',
    keyScope: 'read',
    summary: "The proposer's stake, the leading outcome, and whether the caller can dispute",
    input: inMarket,
    output: eligibilityView,
  }),
  dispute: endpoint({
    route: 'POST /api/markets/:marketId/disputes',
    access: 'user',
    summary: 'Dispute a proposed result, as a holder, which leaves it to an operator',
    input: inMarket.extend({ reason: requiredText(MAX_LENGTH.reason) }),
    output: disputeView,
    rateLimit: 'writes',
  }),
  listDisputes: endpoint({
    route: 'GET /api/markets/:marketId/disputes',
    access: 'public',
    summary: "The disputes of a market's latest proposal",
    input: inMarket.extend(paging),
    output: z.array(disputeView),
    paged: true,
  }),
  heldProposals: endpoint({
    route: 'GET /api/portfolio/proposals',
    access: 'user',
    keyScope: 'read',
    summary: 'The markets that the account holds in which a result is proposed or disputed',
    input: nothing,
    output: z.array(marketView),
  }),
};
