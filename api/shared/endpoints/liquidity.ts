import { z } from 'zod';
import { MAX_FEE_RATE, MAX_LENGTH, MAX_OUTCOMES, MIN_LIQUIDITY } from '../limits.ts';
import { toDecimal } from '../money.ts';
import { endpoint } from './endpoint.ts';
import {
  decimal,
  fraction,
  marketVersion,
  micros,
  microsAtLeast,
  requestId,
  requiredText,
  requiredVisibleText,
} from './fields.ts';
import { inMarket, marketView } from './markets.ts';
import { poolView } from './portfolio.ts';

export const liquidityEndpoints = {
  setFees: endpoint({
    route: 'PUT /api/operator/fees',
    access: 'operator',
    summary: 'Set the fee rate of the markets that open from now on',
    input: z.object({
      rate: micros
        .refine((rate) => rate <= MAX_FEE_RATE, `must be at most ${toDecimal(MAX_FEE_RATE)}`)
        .describe('A taker pays `rate × shares × price × (1 − price)`'),
      reason: requiredText(MAX_LENGTH.reason),
    }),
    output: z.object({ rate: decimal }),
    rateLimit: 'writes',
  }),
  getProvision: endpoint({
    route: 'GET /api/markets/:marketId/liquidity',
    access: 'user',
    keyScope: 'read',
    summary: "The account's provision in a market, which is null if it never had one",
    input: inMarket,
    output: z.object({ provision: poolView.nullable() }),
  }),
  addLiquidity: endpoint({
    route: 'POST /api/markets/:marketId/liquidity',
    access: 'user',
    keyScope: 'trade',
    summary: "Deepen a market's pool from cash. This ends any notice of withdrawal",
    input: inMarket.extend({
      id: requestId,
      amount: microsAtLeast(MIN_LIQUIDITY),
      prices: z
        .array(fraction)
        .max(MAX_OUTCOMES)
        .describe("As you read them, in the outcomes' order. If one has moved 2%: `price_moved`"),
      marketVersion,
    }),
    output: poolView,
    repeat: 'ledger',
    rateLimit: 'writes',
    inBlockedCountry: 'refused',
  }),
  withdrawLiquidity: endpoint({
    route: 'POST /api/markets/:marketId/liquidity/withdrawal',
    access: 'user',
    keyScope: 'trade',
    summary: 'Give notice that part of a provision will leave, in place of any earlier notice',
    input: inMarket.extend({
      id: requestId,
      fraction: fraction.refine((part) => part > 0n, 'must be more than 0'),
    }),
    output: poolView,
    repeat: 'ledger',
    rateLimit: 'writes',
  }),
  addOutcome: endpoint({
    route: 'POST /api/markets/:marketId/outcomes',
    access: 'user',
    summary:
      'Split a new outcome from Other, as an operator or as a creator who is the only provider',
    input: inMarket.extend({
      id: requestId,
      name: requiredVisibleText(MAX_LENGTH.outcomeName),
      probability: fraction.describe("The new outcome's own price, which comes out of Other's"),
      reason: requiredText(MAX_LENGTH.reason).optional().describe('Public'),
    }),
    output: marketView,
    repeat: 'ledger',
    rateLimit: 'writes',
  }),
};
