import { z } from 'zod';
import { MAX_PASTED_LENGTH } from '../accounts/pasted.ts';
import { MAX_WITHDRAWAL_HOLD_HOURS } from '../controls.ts';
import { onAccount } from './console.ts';
import { endpoint } from './endpoint.ts';
import { decimal, pageSize, text, timestamp } from './fields.ts';

export const accountView = z.object({
  id: z.string(),
  handle: z.string(),
  /** Null for an account that nobody can sign in to. */
  email: z.string().nullable(),
  role: z.enum(['trader', 'operator']),
  demo: z.boolean(),
  suspended: z.boolean(),
  closedAt: timestamp.nullable(),
  withdrawalsHeldUntil: timestamp.nullable(),
  cash: decimal,
  reserved: decimal,
  createdAt: timestamp,
});

export const consoleAccountEndpoints = {
  findAccounts: endpoint({
    route: 'GET /api/operator/accounts',
    access: 'operator',
    summary:
      'Accounts by the start of a handle or e-mail address, or by an id, wallet or signature; with no `search`, the suspended and the held',
    input: z.object({ search: text(MAX_PASTED_LENGTH).optional(), limit: pageSize(20) }),
    output: z.array(accountView),
  }),
  suspendAccount: endpoint({
    route: 'POST /api/operator/accounts/:accountId/suspend',
    access: 'operator',
    summary: "Stop an account's trading and cancel its resting orders",
    input: onAccount,
    output: accountView,
    rateLimit: 'writes',
  }),
  restoreAccount: endpoint({
    route: 'POST /api/operator/accounts/:accountId/restore',
    access: 'operator',
    summary: 'Let a suspended account trade again',
    input: onAccount,
    output: accountView,
    rateLimit: 'writes',
  }),
  holdWithdrawals: endpoint({
    route: 'POST /api/operator/accounts/:accountId/hold-withdrawals',
    access: 'operator',
    summary: "Hold an account's withdrawals, pending ones too, for so many hours from now",
    input: onAccount.extend({ hours: z.int().min(1).max(MAX_WITHDRAWAL_HOLD_HOURS) }),
    output: accountView,
    rateLimit: 'writes',
  }),
  releaseWithdrawals: endpoint({
    route: 'POST /api/operator/accounts/:accountId/release-withdrawals',
    access: 'operator',
    summary: "End the hold on another account's withdrawals",
    input: onAccount,
    output: accountView,
    rateLimit: 'writes',
  }),
};
