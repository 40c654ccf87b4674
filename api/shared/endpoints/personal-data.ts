import { z } from 'zod';
import { OBSTACLE_KINDS } from '../accounts/closing.ts';
import { bothFactors } from './accounts.ts';
import { endpoint } from './endpoint.ts';
import { decimal, micros, noContent, nothing, timestamp } from './fields.ts';

export const closingView = z.object({
  obstacles: z.array(
    z.object({
      kind: z.enum(OBSTACLE_KINDS),
      problem: z.string(),
      remedy: z.string(),
      path: z.string().nullable().describe('The page on which to clear it'),
    }),
  ),
  forfeit: decimal.describe('Cash under $1, which closing gives to the house'),
  reservedUntil: timestamp
    .nullable()
    .describe(
      'Until when a break or a deposit limit would keep the e-mail address and wallets from a new account',
    ),
});

export const personalDataEndpoints = {
  downloadData: endpoint({
    route: 'GET /api/user/data.json',
    access: 'user',
    summary: 'All that is stored about the account, as a list of rows for each table',
    input: nothing,
    output: z.record(z.string(), z.array(z.record(z.string(), z.unknown()))),
    download: 'application/json',
    rateLimit: 'exports',
  }),
  closingOutlook: endpoint({
    route: 'GET /api/user/closing',
    access: 'user',
    summary: 'What keeps the account from being closed, and how to clear it',
    input: nothing,
    output: closingView,
  }),
  closeAccount: endpoint({
    route: 'POST /api/user/closing',
    access: 'user',
    summary: 'Close an empty account for good, and erase what identifies its owner',
    input: z.object({
      ...bothFactors,
      forfeit: micros.optional().describe('The most cash to give up. Only less than $1 can be'),
    }),
    output: noContent,
    rateLimit: 'credentials',
  }),
};
