import { z } from 'zod';
import { MAX_WITHDRAWAL_HOLD_HOURS, QUEUE_KINDS } from '../controls.ts';
import { MAX_LENGTH } from '../limits.ts';
import { TRANSFER_STATUSES } from '../markets/trading.ts';
import { OTHER_QUEUE_NAMES, type OtherQueueName } from '../operator-queues.ts';
import { coldStorageView } from './custody.ts';
import { endpoint } from './endpoint.ts';
import {
  decimal,
  depositId,
  flag,
  instant,
  noContent,
  nothing,
  oneOf,
  pageSize,
  paging,
  requiredText,
  resourceId,
  text,
  timestamp,
} from './fields.ts';
import { holdView } from './funding.ts';
import { marketView } from './markets.ts';
import { disputeView } from './resolution.ts';

// Strict, so that a field meant to narrow an action is never silently dropped.
export const withReason = z.strictObject({ reason: requiredText(MAX_LENGTH.reason) });
const onMarket = withReason.extend({ marketId: resourceId });
const onAccount = withReason.extend({ accountId: resourceId });

export const marketName = z.object({ id: z.string(), title: z.string() });

const queueCounts = Object.fromEntries(OTHER_QUEUE_NAMES.map((name) => [name, z.number()]));

/** How many things of each kind wait for an operator. */
export const workloadView = z.object({
  markets: z.record(z.enum(QUEUE_KINDS), z.number()),
  ...(queueCounts as Record<OtherQueueName, z.ZodNumber>),
  /** The transfers in suspense that are too small to wait for an operator. */
  dust: z.object({ count: z.number(), amount: decimal }),
});

export const queueEntryView = z.object({
  market: marketView,
  /** When its trading stopped, or will. */
  closedAt: timestamp,
  /** The first few. `market.proposal` counts them all. */
  disputes: z.array(disputeView),
});

export const accountView = z.object({
  id: z.string(),
  handle: z.string(),
  /** Null for an account that nobody can sign in to. */
  email: z.string().nullable(),
  role: z.enum(['trader', 'operator']),
  demo: z.boolean(),
  suspended: z.boolean(),
  withdrawalsHeldUntil: timestamp.nullable(),
  cash: decimal,
  reserved: decimal,
  createdAt: timestamp,
});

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

export const operatorActionView = z.object({
  id: z.string(),
  /** The operator's handle. */
  operator: z.string(),
  action: z.string(),
  target: z.string().nullable(),
  market: marketName.nullable(),
  /** The handle of the account that it concerned. */
  account: z.string().nullable(),
  amount: decimal.nullable(),
  /** When what it imposed ends. */
  until: timestamp.nullable(),
  reason: z.string(),
  createdAt: timestamp,
});

export const consoleEndpoints = {
  workload: endpoint({
    route: 'GET /api/operator/workload',
    access: 'operator',
    summary: 'How many things of each kind wait for an operator',
    input: nothing,
    output: workloadView,
  }),
  operatorQueue: endpoint({
    route: 'GET /api/operator/queue',
    access: 'operator',
    summary: 'The markets of one kind that wait for an operator, oldest first',
    input: z.object({ kind: oneOf(QUEUE_KINDS).default('disputed'), ...paging }),
    output: z.array(queueEntryView),
    paged: true,
  }),
  removeClarification: endpoint({
    route: 'POST /api/operator/markets/:marketId/remove-clarification',
    access: 'operator',
    summary: "Take a clarification out of a market's rules",
    input: onMarket.extend({ createdAt: instant.describe("The clarification's") }),
    output: marketView,
  }),
  findMarkets: endpoint({
    route: 'GET /api/operator/markets',
    access: 'operator',
    summary: 'Search all markets, hidden ones too, newest first',
    input: z.object({ search: requiredText(MAX_LENGTH.search), ...paging }),
    output: z.array(marketView),
    paged: true,
  }),
  haltTrading: endpoint({
    route: 'POST /api/operator/halt',
    access: 'operator',
    summary: 'Pause trading in every market',
    input: withReason,
    output: noContent,
    rateLimit: 'writes',
  }),
  resumeTrading: endpoint({
    route: 'POST /api/operator/resume',
    access: 'operator',
    summary: 'End a pause of all trading',
    input: withReason,
    output: noContent,
    rateLimit: 'writes',
  }),
  haltMarket: endpoint({
    route: 'POST /api/operator/markets/:marketId/halt',
    access: 'operator',
    summary: 'Pause a market, and keep its proposal from becoming final by itself',
    input: onMarket,
    output: marketView,
    rateLimit: 'writes',
  }),
  resumeMarket: endpoint({
    route: 'POST /api/operator/markets/:marketId/resume',
    access: 'operator',
    summary: "End a market's pause",
    input: onMarket,
    output: marketView,
    rateLimit: 'writes',
  }),
  findAccounts: endpoint({
    route: 'GET /api/operator/accounts',
    access: 'operator',
    summary:
      'Accounts whose handle or e-mail address begins with `search`; without it, the suspended and the held',
    input: z.object({ search: text(MAX_LENGTH.email).optional(), limit: pageSize(20) }),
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
  operatorLog: endpoint({
    route: 'GET /api/operator/actions',
    access: 'operator',
    summary: 'All that operators have done, and why',
    input: z.object(paging),
    output: z.array(operatorActionView),
    paged: true,
  }),
};
