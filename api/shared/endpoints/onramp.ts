import { z } from 'zod';
import { MAX_PURCHASE, MIN_PURCHASE } from '../limits.ts';
import { CENT, toDecimal } from '../money.ts';
import { endpoint } from './endpoint.ts';
import { microsAtLeast } from './fields.ts';

const amount = microsAtLeast(MIN_PURCHASE)
  .refine((dollars) => dollars <= MAX_PURCHASE, `must be at most ${toDecimal(MAX_PURCHASE)}`)
  .refine((dollars) => dollars % CENT === 0n, 'must be in whole cents')
  .describe("Dollars to spend, the provider's fees included");

export const onRampEndpoints = {
  onRamp: endpoint({
    route: 'POST /api/onramp',
    access: 'user',
    summary: "A link to buy USDC by card or bank, paid to the caller's personal deposit address",
    input: z.object({ amount }),
    output: z.object({ url: z.string() }),
    repeat: 'harmless',
    rateLimit: 'writes',
    inBlockedCountry: 'refused',
  }),
  practicePurchase: endpoint({
    route: 'POST /api/practice/purchase',
    access: 'user',
    summary: "Pay the caller's personal deposit address as a card provider would; on localnet only",
    input: z.object({ amount }),
    output: z.object({ txSignature: z.string() }),
    rateLimit: 'faucet',
    inBlockedCountry: 'refused',
  }),
};
