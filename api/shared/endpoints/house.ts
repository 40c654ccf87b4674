import { z } from 'zod';
import { BUSINESS_RANGES, MARKET_KINDS } from '../house.ts';
import { MAX_LENGTH } from '../limits.ts';
import { endpoint } from './endpoint.ts';
import {
  decimal,
  nothing,
  oneOf,
  positiveMicros,
  requestId,
  requiredText,
  timestamp,
} from './fields.ts';
import { withdrawalView } from './funding.ts';

const countedUntil = timestamp
  .nullable()
  .describe('Null, unless the ledger is still being added up and the figures end at this time');

const spendingView = z.object({ limit: decimal.nullable(), spentToday: decimal });

export const houseAccountView = z.object({
  cash: decimal,
  inPools: decimal.describe('What it put into pools that have not paid out yet'),
  feesEarned: decimal.describe('Its half of every fee, and what it was paid as a provider'),
  countedUntil,
  address: z.string().nullable().describe('The only wallet to which it pays out'),
  spending: z.object({ pools: spendingView, rewards: spendingView, credits: spendingView }),
  withdrawals: z.array(withdrawalView).describe('The latest five'),
});

const earnings = z.object({
  volume: decimal.describe('What takers traded, fees aside'),
  fees: decimal.describe("The house's part of trading fees, and fees for opening USDC accounts"),
  pools: decimal.describe("What the house's pools returned, less what it had put into them"),
  rewards: decimal.describe('Paid to makers and for referrals'),
  credits: decimal.describe('Paid to put mistakes right, less what closed accounts gave up'),
  result: decimal.describe('Fees and pools, less rewards and credits'),
});

export const businessFigures = earnings.extend({
  traders: z.number().describe('Accounts that traded'),
  deposits: decimal.describe("Credited to traders. The house's are left out"),
  withdrawals: decimal.describe('Paid to traders'),
  openInterest: decimal.describe('What markets held at the end, pools included'),
});

export const businessView = z.object({
  countedUntil,
  total: businessFigures,
  byKind: z.array(
    earnings.extend({
      kind: z.enum(MARKET_KINDS),
      results: z.array(decimal).describe('For each period'),
    }),
  ),
  /** Oldest first. A period is a UTC day or month, such as `2027-01-05` or `2027-01`. */
  periods: z.array(businessFigures.extend({ period: z.string() })),
  firstMonth: z.string().describe('The earliest month for which there is a statement'),
});

export const houseEndpoints = {
  house: endpoint({
    route: 'GET /api/operator/house',
    access: 'operator',
    summary: "The house's money, its daily limits and its latest payouts",
    input: nothing,
    output: houseAccountView,
  }),
  withdrawFromHouse: endpoint({
    route: 'POST /api/operator/house/withdrawals',
    access: 'operator',
    summary: "Pay the house's cash out to the address in the host's settings",
    input: z.object({
      id: requestId,
      amount: positiveMicros,
      reason: requiredText(MAX_LENGTH.reason),
    }),
    output: withdrawalView,
    rateLimit: 'chain',
    repeat: 'ledger',
  }),
  business: endpoint({
    route: 'GET /api/operator/business',
    access: 'operator',
    summary: "Traders, money and the house's result, by day or by month",
    input: z.object({ range: oneOf(BUSINESS_RANGES).default('30d') }),
    output: businessView,
  }),
  houseStatement: endpoint({
    route: 'GET /api/operator/house/statement.csv',
    access: 'operator',
    summary: "A month of the house's cash, by day, from its opening balance to its closing balance",
    input: z.object({
      month: z
        .string()
        .trim()
        .regex(/^2\d{3}-(0[1-9]|1[0-2])$/, 'must be a month such as 2027-01')
        .optional()
        .describe('In UTC. By default the present one'),
    }),
    output: z.string(),
    download: 'text/csv',
    rateLimit: 'exports',
  }),
};
