import { z } from 'zod';
import { MAX_LENGTH, MAX_OUTCOMES } from '../limits.ts';
import { AUTHOR_ROLES } from '../markets/changes.ts';
import { MAX_CONFIRMATIONS, RESULT_EVENT_TYPES } from '../markets/results.ts';
import { POSITIONS, RESULT_KINDS } from '../markets/trading.ts';
import { endpoint } from './endpoint.ts';
import {
  decimal,
  fraction,
  nothing,
  outcomeIdOrName,
  paging,
  requiredText,
  resourceId,
  text,
  timestamp,
} from './fields.ts';
import { inMarket, marketView } from './markets.ts';

export const disputeView = z.object({
  id: z.string(),
  /** The disputer's handle. Only holders dispute, so it is null in public if they are private. */
  author: z.string().nullable(),
  reason: z.string(),
  createdAt: timestamp,
});

const stakeView = z.object({
  /** What it is paid if each outcome wins, in the outcomes' order. */
  ifWins: z.array(decimal),
  cost: decimal,
});

const resultView = z.object({ kind: z.enum(RESULT_KINDS), payouts: z.array(decimal) });

export const eligibilityView = z.object({
  /** What a creator who has proposed a result holds, besides the pool. Empty once paid out. */
  proposerPositions: z.array(
    z.object({ outcomeId: z.string(), position: z.enum(POSITIONS), shares: decimal }),
  ),
  /** The caller's shares and part of the pool, until the market is resolved. */
  stake: stakeView.nullable(),
  /** Whether the caller can dispute now; if not, why. `heard`: an operator has overruled them. */
  dispute: z.enum(['allowed', 'done', 'heard', 'not_a_holder', 'at_limit', 'closed']),
  acceptance: z.enum(['allowed', 'done', 'unavailable']),
  /** False once the creator has used their one proposal before the end date. */
  mayProposeEarly: z.boolean(),
});

export const resultEventView = z.object({
  id: z.string(),
  type: z.enum(RESULT_EVENT_TYPES),
  proposalId: z.string(),
  /** The result that the step concerns. */
  result: resultView,
  role: z.enum([...AUTHOR_ROLES, 'holder']),
  /** A handle. Null for the feed, and for a holder whose positions are private. */
  author: z.string().nullable(),
  reason: z.string().nullable(),
  createdAt: timestamp,
});

export const creatorRecordView = z.object({
  /** Markets in which others traded, and whose proposed result became final. */
  stood: z.number(),
  /** Markets in which an operator rejected their result, or ruled otherwise. */
  overturned: z.number(),
  /** Their results become final after the dispute window, with no acceptance. */
  trusted: z.boolean(),
  /** They can rule on their own markets. */
  isOperator: z.boolean(),
});

export const stakesView = z.object({
  /** Those to whom the result matters most. */
  holders: z.array(
    stakeView.extend({ handle: z.string(), isCreator: z.boolean(), isProvider: z.boolean() }),
  ),
  others: stakeView.extend({ count: z.number() }),
  /** What the market's feed proposed. A ruling that differs waits the whole dispute window. */
  feedResult: resultView.nullable(),
  /** The caller created the market, provides for it or holds shares in it. */
  hasOwnStake: z.boolean(),
  /** A holder has objected to the caller's ruling, and another operator must decide. */
  isRecused: z.boolean(),
});

const reason = requiredText(MAX_LENGTH.reason);
const ofProposal = inMarket.extend({ proposalId: resourceId });

export const resolutionEndpoints = {
  resolveMarket: endpoint({
    route: 'POST /api/markets/:marketId/resolution',
    access: 'user',
    summary: 'Propose a result, as the creator; rule, or reject the proposal, as an operator',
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
    summary: "The creator's and the caller's stakes, and whether the caller can accept or dispute",
    input: inMarket,
    output: eligibilityView,
  }),
  resultHistory: endpoint({
    route: 'GET /api/markets/:marketId/resolution/history',
    access: 'public',
    summary:
      "A market's latest 100 proposals, rulings and rejections, with their first 50 disputes",
    input: inMarket,
    output: z.array(resultEventView),
  }),
  acceptProposal: endpoint({
    route: 'POST /api/markets/:marketId/acceptance',
    access: 'user',
    summary: "Accept a creator's proposed result, as a holder",
    input: ofProposal,
    output: marketView,
    rateLimit: 'writes',
  }),
  dispute: endpoint({
    route: 'POST /api/markets/:marketId/disputes',
    access: 'user',
    summary:
      'Dispute a proposal or object to a ruling, as a holder, which leaves it to an operator',
    input: inMarket.extend({ reason, proposalId: resourceId.optional() }),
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
    summary: 'The markets that the account holds with a proposed result that it has not accepted',
    input: nothing,
    output: z.array(marketView),
  }),
  creatorRecord: endpoint({
    route: 'GET /api/creators/:handle',
    access: 'public',
    summary: "How many of a creator's results stood, and how many were overturned",
    input: z.object({ handle: resourceId }),
    output: creatorRecordView,
  }),
  setTrust: endpoint({
    route: 'PUT /api/operator/creators/:handle/trust',
    access: 'operator',
    summary: 'Mark a creator as trusted, or take the mark away',
    input: z.strictObject({ handle: resourceId, trusted: z.boolean(), reason }),
    output: creatorRecordView,
    rateLimit: 'writes',
  }),
  marketStakes: endpoint({
    route: 'GET /api/operator/markets/:marketId/stakes',
    access: 'operator',
    summary: 'Who gains and who loses by each result of a market',
    input: inMarket,
    output: stakesView,
  }),
  confirmProposals: endpoint({
    route: 'POST /api/operator/confirmations',
    access: 'operator',
    summary: 'Rule as was proposed in several markets. Each succeeds or fails by itself',
    input: z.strictObject({ proposals: z.array(ofProposal).min(1).max(MAX_CONFIRMATIONS), reason }),
    output: z.array(
      z.object({
        marketId: z.string(),
        error: z.object({ code: z.string(), message: z.string() }).nullable(),
      }),
    ),
    rateLimit: 'writes',
  }),
};
