import { z } from 'zod';
import { endpoint } from './endpoint.ts';
import { decimal, instant } from './fields.ts';
import { inMarket } from './markets.ts';

const claimView = z.object({ claim: decimal, refund: decimal });
const rankView = claimView.extend({ count: z.number() });

export const refundsView = z.object({
  collateral: decimal,
  /** These three are paid in this order. The creator also gets whatever nobody claims. */
  traders: rankView,
  providers: rankView,
  creator: claimView,
  largestClaims: z.array(claimView.extend({ handle: z.string() })),
  /** By accounts that have taken out at least a cent more than they paid in. They keep it. */
  profitTaken: z.object({
    count: z.number(),
    total: decimal,
    largest: z.array(z.object({ handle: z.string(), isCreator: z.boolean(), profit: decimal })),
  }),
});

export const voidEndpoints = {
  marketRefunds: endpoint({
    route: 'GET /api/operator/markets/:marketId/refunds',
    access: 'operator',
    summary: 'What a refunding void would pay now, whether claims are met, and who took profit',
    input: inMarket,
    output: refundsView,
  }),

  pastPrices: endpoint({
    route: 'GET /api/operator/markets/:marketId/prices',
    access: 'operator',
    summary: "A market's prices at a past time, in the outcomes' order, as a start for payouts",
    input: inMarket.extend({ at: instant }),
    output: z.object({ prices: z.array(decimal) }),
  }),

  ownRefund: endpoint({
    route: 'GET /api/markets/:marketId/refund',
    access: 'user',
    keyScope: 'read',
    summary: 'Your claim and your refund, while a void that refunds is proposed or waits',
    input: inMarket,
    output: z.object({ own: claimView.nullable() }),
  }),
};
