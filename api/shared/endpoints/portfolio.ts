import { z } from 'zod';
import {
  CHART_RANGES,
  MARKET_STATUSES,
  POSITIONS,
  TRANSACTION_TYPES,
  TRANSFER_STATUSES,
} from '../markets/trading.ts';
import { DAY } from '../time.ts';
import { endpoint } from './endpoint.ts';
import {
  decimal,
  flag,
  instant,
  nothing,
  oneOf,
  paging,
  resourceId,
  text,
  timestamp,
} from './fields.ts';
import { outcomeView } from './markets.ts';

const POSITION_STATUSES = ['active', 'settled'] as const;

const marketSummary = z.object({
  id: z.string(),
  title: z.string(),
  status: z.enum(MARKET_STATUSES),
  outcomeCount: z.number(),
  endDate: timestamp,
});

export const portfolioView = z.object({
  /** Free to spend. */
  cash: decimal,
  /** Held for resting orders. */
  reserved: decimal,
  positionsValue: decimal,
  /** What selling every position now would bring. */
  exitValue: decimal,
  realizedPnl: decimal,
  unrealizedPnl: decimal,
  realizableValue: decimal.describe(
    'Positions at exit value, or at their last price where they cannot be sold',
  ),
  realizablePnl: decimal.describe('The unrealized profit at those values'),
  poolsValue: decimal.describe(
    'Liquidity in pools with its unpaid fees, once positions are sold at those values',
  ),
});

/**
 * An active position gives the shares held and what they cost. A settled one gives all that was
 * bought, and as `payout` all that came back, from sales and from the resolution.
 */
export const positionView = z.object({
  id: z.string(),
  marketId: z.string(),
  market: marketSummary,
  outcomeId: z.string(),
  /** `probability` is the outcome's own: a NO is worth 1 less that. */
  outcome: outcomeView.pick({ id: true, name: true, probability: true, dayAgoProbability: true }),
  position: z.enum(POSITIONS),
  amount: decimal,
  shares: decimal,
  /** The part of `shares` that resting sell orders hold. */
  reservedShares: decimal,
  pricePerShare: decimal,
  currentValue: decimal,
  /** Null once the market no longer trades. */
  exitValue: decimal.nullable(),
  realizedPnl: decimal,
  status: z.enum(POSITION_STATUSES),
  payout: decimal.nullable(),
  createdAt: timestamp,
  settledAt: timestamp.nullable(),
});

/** The account's provision in a market's pool. Once it is paid back, its three values are equal. */
export const poolView = z.object({
  id: z.string(),
  market: marketSummary,
  /** What the part that is in the pool cost; once it is paid back, all that was put in. */
  liquidity: decimal,
  /** What would come back if nobody traded again, with each outcome weighed by its price. */
  value: decimal,
  /** What would come back if the outcome won that is worst, or best, for the pool. */
  worstValue: decimal,
  bestValue: decimal,
  /** What would come back if each outcome won. Empty once the result is known, or it has left. */
  outcomes: z.array(z.object({ id: z.string(), name: z.string(), value: decimal })),
  /** Its part of the pool's depth, and so of the providers' fees. */
  share: decimal,
  /** On top of the values. They are paid when it leaves or is returned. */
  feesEarned: decimal,
  /** A creator's provision stays until the market is resolved. */
  isCreators: z.boolean(),
  /** The notice that it has given. Downtime, a freeze or a pause puts the time off. */
  leavingFraction: decimal.nullable(),
  leavesAt: timestamp.nullable(),
  /** Whether `value` has been paid to the account. */
  returned: z.boolean(),
  createdAt: timestamp,
});

export const transactionView = z.object({
  id: z.string(),
  type: z.enum(TRANSACTION_TYPES),
  /** True on a payout that is a void's refund. */
  refund: z.boolean().optional(),
  /** Never negative. `cashChange` has the sign, and is 0 for a failed withdrawal. */
  amount: decimal,
  cashChange: decimal,
  /** The part of a trade's `amount` that was its fee. */
  fee: decimal,
  status: z.enum(TRANSFER_STATUSES),
  txSignature: z.string().nullable(),
  memo: z.string().nullable(),
  market: z.object({ id: z.string(), title: z.string() }).nullable(),
  outcome: z.object({ id: z.string(), name: z.string() }).nullable(),
  position: z.enum(POSITIONS).nullable(),
  shares: decimal.nullable(),
  createdAt: timestamp,
});

export const valuePointView = z.object({
  time: timestamp,
  value: decimal.describe('Cash, reserved cash, pools and positions at the prices of that time'),
  profit: decimal.describe('That, less all deposits, withdrawals, rewards and credits until then'),
});

/** A time, or a day in UTC, which stands for so many days after its first midnight. */
function dayOrInstant(daysOn: number): z.ZodType<Date, string> {
  const day = z.iso.date().transform((date) => new Date(Date.parse(date) + daysOn * DAY));
  return z.union([day, instant], 'must be a day, such as 2027-01-05, or a time with its zone');
}

export const portfolioEndpoints = {
  portfolio: endpoint({
    route: 'GET /api/portfolio',
    access: 'user',
    keyScope: 'read',
    summary: 'Cash, value and profit',
    input: nothing,
    output: portfolioView,
  }),
  listPositions: endpoint({
    route: 'GET /api/portfolio/bets',
    access: 'user',
    keyScope: 'read',
    summary: 'One row for each position',
    input: z.object({
      marketId: resourceId.optional(),
      status: oneOf(POSITION_STATUSES).optional(),
      ...paging,
    }),
    output: z.array(positionView),
    paged: true,
  }),
  getPosition: endpoint({
    route: 'GET /api/portfolio/bets/:id',
    access: 'user',
    keyScope: 'read',
    summary: 'One position, by its own id or that of a bet that went into it',
    input: z.object({ id: resourceId }),
    output: positionView,
  }),
  listPools: endpoint({
    route: 'GET /api/portfolio/pools',
    access: 'user',
    keyScope: 'read',
    summary: "The account's provisions of liquidity, and what each returns",
    input: z.object(paging),
    output: z.array(poolView),
    paged: true,
  }),
  listTransactions: endpoint({
    route: 'GET /api/portfolio/transactions',
    access: 'user',
    keyScope: 'read',
    summary: 'Everything that changed the cash; `memo` finds the deposit with that memo',
    input: z.object({ memo: text(566).optional(), ...paging }),
    output: z.array(transactionView),
    paged: true,
  }),
  exportStatement: endpoint({
    route: 'GET /api/portfolio/export.csv',
    access: 'user',
    keyScope: 'read',
    summary: 'Everything that changed the cash, oldest first, with cost and realized profit',
    input: z
      .object({
        from: dayOrInstant(0).optional().describe('The first day, or the time to begin at'),
        to: dayOrInstant(1).optional().describe('The last day, or the time to stop before'),
        filename: z
          .string()
          .regex(/^hunch-statement[\w-]{0,60}\.csv$/, 'must be like hunch-statement-2027.csv')
          .optional(),
        check: flag.optional().describe('Gives the header row alone, to try the request first'),
      })
      .refine(({ from, to }) => !from || !to || from < to, {
        path: ['to'],
        error: 'must come after from',
      }),
    output: z.string(),
    download: 'text/csv',
    rateLimit: 'exports',
  }),
  valueHistory: endpoint({
    route: 'GET /api/portfolio/history',
    access: 'user',
    keyScope: 'read',
    summary: "The portfolio's value and profit over a range, oldest first",
    input: z.object({ range: oneOf(CHART_RANGES).default('1W') }),
    output: z.array(valuePointView),
  }),
};
