import { z } from 'zod';
import { TRANSFER_STATUSES } from '../markets/trading.ts';
import { onAccount, withReason } from './console.ts';
import { coldStorageView } from './custody.ts';
import { endpoint } from './endpoint.ts';
import {
  decimal,
  depositId,
  flag,
  noContent,
  nothing,
  pageSize,
  paging,
  resourceId,
  timestamp,
} from './fields.ts';
import { holdView } from './funding.ts';

export const suspenseView = z.object({
  /** A colon and a token account may follow, for one that arrived outside the treasury. */
  txSignature: z.string(),
  amount: decimal,
  /** Null when the USDC came from several wallets at once. */
  sender: z.string().nullable(),
  memo: z.string().nullable(),
  createdAt: timestamp,
});

export const pendingWithdrawalView = z.object({
  /** The server's id, which the payout's memo carries. */
  id: z.string(),
  handle: z.string(),
  amount: decimal,
  walletAddress: z.string(),
  attempts: z.number(),
  txSignature: z.string().nullable(),
  earlierSignatures: z.array(z.string()),
  stuck: z.boolean(),
  /** It has expired, and the node cannot prove whether it was paid. */
  inDoubt: z.boolean(),
  /** What holds it up, and what would help. */
  why: z.string(),
  createdAt: timestamp,
});

export const heldWithdrawalView = pendingWithdrawalView
  .pick({ id: true, handle: true, amount: true, walletAddress: true, createdAt: true })
  .extend({ walletProvenAt: timestamp.nullable(), hold: holdView });

export const treasuryView = z.object({
  address: z.string(),
  onChain: decimal,
  /** The parts of `onChain`: in the treasury, at personal addresses, and in cold wallets. */
  hot: decimal,
  unswept: decimal,
  cold: coldStorageView.nullable(),
  owed: decimal,
  slot: z.number(),
  /** A lasting excess over `owed`: a deposit that the node's history omits. */
  unexplainedSurplus: decimal.nullable(),
  /** Two of the parts of `owed`. */
  suspense: decimal,
  withdrawing: decimal,
  lamports: z.number(),
  lowOnSol: z.boolean(),
  /** How many more payouts the SOL would pay the fees of. */
  payoutsLeft: z.number(),
  /** Whether USDC's issuer has frozen its token account. */
  frozen: z.boolean(),
});

export const consoleMoneyEndpoints = {
  listSuspense: endpoint({
    route: 'GET /api/operator/suspense',
    access: 'operator',
    summary: 'The transfers that have no known owner, oldest first; dust only if asked for',
    input: z.object({ ...paging, dust: flag.default(false) }),
    output: z.array(suspenseView),
    paged: true,
  }),
  assignSuspense: endpoint({
    route: 'POST /api/operator/suspense/:txSignature/assign',
    access: 'operator',
    summary: 'Credit the whole of a transfer in suspense to an account',
    input: onAccount.extend({ txSignature: depositId }),
    output: noContent,
    rateLimit: 'writes',
  }),
  pendingWithdrawals: endpoint({
    route: 'GET /api/operator/withdrawals',
    access: 'operator',
    summary: 'The withdrawals that are not yet paid, oldest first, and what holds each up',
    input: z.object({ ...paging, limit: pageSize(10) }),
    output: z.array(pendingWithdrawalView),
    paged: true,
    rateLimit: 'chain',
  }),
  heldWithdrawals: endpoint({
    route: 'GET /api/operator/held-withdrawals',
    access: 'operator',
    summary:
      'Withdrawals that wait for an operator, a new wallet or the end of a hold, oldest first',
    input: z.object(paging),
    output: z.array(heldWithdrawalView),
    paged: true,
  }),
  approveWithdrawal: endpoint({
    route: 'POST /api/operator/withdrawals/:id/approve',
    access: 'operator',
    summary: "Approve another account's large withdrawal",
    input: withReason.extend({ id: resourceId }),
    output: noContent,
    rateLimit: 'writes',
  }),
  refuseWithdrawal: endpoint({
    route: 'POST /api/operator/withdrawals/:id/refuse',
    access: 'operator',
    summary: "Return a held withdrawal to its owner's cash",
    input: withReason.extend({ id: resourceId }),
    output: noContent,
    rateLimit: 'writes',
  }),
  retryWithdrawal: endpoint({
    route: 'POST /api/operator/withdrawals/:id/retry',
    access: 'operator',
    summary: "Take a withdrawal's next step now, by the rules that never pay twice",
    input: withReason.extend({ id: resourceId }),
    output: z.object({ status: z.enum(TRANSFER_STATUSES) }),
    rateLimit: 'chain',
  }),
  decidePayout: endpoint({
    route: 'POST /api/operator/withdrawals/:id/decide',
    access: 'operator',
    summary: "Say whether a payout in doubt was paid. The treasury's account must agree",
    input: withReason.extend({ id: resourceId, attempts: z.int().positive(), paid: z.boolean() }),
    output: z.object({ status: z.enum(TRANSFER_STATUSES) }),
    rateLimit: 'chain',
  }),
  treasury: endpoint({
    route: 'GET /api/operator/treasury',
    access: 'operator',
    summary: "The treasury's USDC and SOL, beside what is owed",
    input: nothing,
    output: treasuryView,
    rateLimit: 'chain',
  }),
};
