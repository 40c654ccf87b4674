import { z } from 'zod';
import { endpoint } from './endpoint.ts';
import { nothing } from './fields.ts';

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
};
