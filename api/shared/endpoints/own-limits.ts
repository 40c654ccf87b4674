import { z } from 'zod';
import { LIMIT_PERIODS, MAX_EXCLUSION_DAYS } from '../accounts/own-limits.ts';
import { firstFactor } from './accounts.ts';
import { endpoint } from './endpoint.ts';
import { decimal, micros, nothing, oneOf, timestamp } from './fields.ts';

const DAYS = `must be a whole number from 1 to ${MAX_EXCLUSION_DAYS}`;

export const ownLimitsView = z.object({
  depositLimits: z.array(
    z.object({
      period: z.enum(LIMIT_PERIODS),
      amount: decimal,
      used: decimal,
      /** A raise that is waiting. With no amount, the limit ends then. */
      next: z.object({ amount: decimal.nullable(), at: timestamp }).nullable(),
    }),
  ),
  /** How much more can arrive now and be bet. Null with no limit. */
  depositRoom: decimal.nullable(),
  /** The part of the cash that arrived above a limit. */
  withdrawOnly: decimal,
  excludedUntil: timestamp.nullable(),
});

export const ownLimitEndpoints = {
  ownLimits: endpoint({
    route: 'GET /api/user/limits',
    access: 'user',
    summary: 'The limits that the account has set for itself',
    input: nothing,
    output: ownLimitsView,
  }),
  setDepositLimit: endpoint({
    route: 'PUT /api/user/limits/deposits',
    access: 'user',
    summary: 'Lower a deposit limit at once; or raise it, or remove it with null, in a day',
    input: z.strictObject({ period: oneOf(LIMIT_PERIODS), amount: micros.nullable() }),
    output: ownLimitsView,
    rateLimit: 'writes',
  }),
  excludeSelf: endpoint({
    route: 'POST /api/user/limits/exclusion',
    access: 'user',
    summary: 'Give up buying for so many days, which nobody can shorten',
    input: z.strictObject({
      days: z.number(DAYS).int(DAYS).min(1, DAYS).max(MAX_EXCLUSION_DAYS, DAYS),
      ...firstFactor,
    }),
    output: ownLimitsView,
    rateLimit: 'credentials',
  }),
};
