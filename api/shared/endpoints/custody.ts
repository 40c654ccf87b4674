import { z } from 'zod';
import { endpoint } from './endpoint.ts';
import { decimal, nothing, paging, timestamp } from './fields.ts';

export const coldWalletView = z.object({
  address: z.string(),
  balance: decimal,
  counted: decimal.describe("The lesser of its balance and Hunch's net transfers to it"),
});

export const coldStorageView = z.object({
  declared: z.string().nullable(),
  wallets: z.array(coldWalletView).describe('Those that have proved themselves'),
  hotLimit: decimal.nullable(),
  waitSeconds: z.number(),
  bringBack: decimal.describe('What waiting withdrawals need from the cold wallet'),
});

export const otherTokenView = z.object({
  id: z.string(),
  address: z.string(),
  handle: z.string(),
  mint: z.string().nullable().describe('Null for SOL'),
  amount: z.string(),
  foundAt: timestamp,
});

export const custodyEndpoints = {
  depositAddress: endpoint({
    route: 'GET /api/user/deposit-address',
    access: 'user',
    summary: "The caller's personal deposit address, which is then watched closely for 5 minutes",
    input: nothing,
    output: z.object({ address: z.string().describe('A wallet address, not a token account') }),
    rateLimit: 'chain',
    inBlockedCountry: 'refused',
    noStore: true,
  }),
  listOtherTokens: endpoint({
    route: 'GET /api/operator/other-tokens',
    access: 'operator',
    summary: 'Tokens other than USDC that lie at personal addresses, and are never credited',
    input: z.object(paging),
    output: z.array(otherTokenView),
    paged: true,
  }),
};
