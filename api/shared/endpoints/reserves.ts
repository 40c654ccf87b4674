import { z } from 'zod';
import { FREEZE_CAUSES } from '../controls.ts';
import { withReason } from './console.ts';
import { coldWalletView } from './custody.ts';
import { endpoint } from './endpoint.ts';
import {
  decimal,
  depositId,
  flag,
  noContent,
  nothing,
  oneOf,
  pageSize,
  paging,
  resourceId,
  solanaSignature,
  timestamp,
} from './fields.ts';

const ledgerHead = z.object({ seq: z.number(), hash: z.string() });
const millionths = z.string().meta({ description: 'A whole number of millionths of a dollar' });

/** `owed` is the ledger's total at its head, less `inFlight`. */
const comparison = {
  slot: z.number(),
  onChain: decimal,
  owed: decimal,
  /** What the ledger counts and the chain did not hold at that slot, such as a payout just made. */
  inFlight: decimal,
  ledgerHead,
};

export const reserveBreakdownView = z.object({
  ...comparison,
  parts: z.object({
    cash: decimal,
    reserved: decimal,
    collateral: decimal,
    suspense: decimal,
    withdrawing: decimal,
  }),
  address: z.string(),
  /** The parts of `onChain`: in the treasury, at personal addresses, and in cold wallets. */
  hot: decimal,
  unswept: decimal,
  cold: z.array(coldWalletView),
  readAt: timestamp,
});

export const reserveRootView = z.object({
  /** Counts the publications, from 1. */
  edition: z.number(),
  hash: z.string(),
  /** The root's sum. */
  total: decimal,
  ...comparison,
  createdAt: timestamp,
});

export const rootMemoView = z.object({
  day: z.string().describe('In UTC, such as 2030-01-31'),
  treasury: z.string(),
  edition: z.number(),
  txSignature: z.string(),
});

const step = z.object({ side: z.enum(['left', 'right']), hash: z.string(), sum: millionths });

export const reserveProofView = z.object({
  edition: z.number(),
  /** None if the account had no balance. */
  pieces: z.array(z.object({ salt: z.string(), sum: millionths, path: z.array(step) })),
  formerEmail: z
    .string()
    .optional()
    .describe('The address in the leaves, if it has since changed. Check that it was yours'),
});

export const freezeView = z.object({
  cause: z.enum(FREEZE_CAUSES),
  since: timestamp,
  /** What keeps it from being lifted. Null once an operator can resume. */
  obstacle: z.string().nullable(),
});

export const unknownPayoutView = z.object({
  txSignature: z.string(),
  amount: decimal,
  /** The part that has been charged to nobody yet. */
  unsettled: decimal,
  recipient: z.string().nullable(),
  /** It carries the memo of a Hunch withdrawal. */
  wasWithdrawal: z.boolean(),
  /** Whose withdrawal it was, or who has proven the wallet that it went to. */
  account: z.object({ id: z.string(), handle: z.string() }).nullable(),
  createdAt: timestamp,
});

export const reserveEndpoints = {
  reserveBreakdown: endpoint({
    route: 'GET /api/reserves/breakdown',
    access: 'public',
    summary: 'The USDC on chain beside each part of what is owed',
    input: nothing,
    output: reserveBreakdownView,
    rateLimit: 'chain',
  }),
  reserveRoots: endpoint({
    route: 'GET /api/reserves/roots',
    access: 'public',
    summary: 'The published roots of the Merkle sum tree of what is owed',
    input: z.object({ ...paging, limit: pageSize(10) }),
    output: z.array(reserveRootView),
    paged: true,
  }),
  rootMemo: endpoint({
    route: 'GET /api/reserves/memo',
    access: 'public',
    summary: 'The last root that was written to the chain',
    input: nothing,
    output: z.object({ memo: rootMemoView.nullable() }),
  }),
  reserveProof: endpoint({
    route: 'GET /api/reserves/proof',
    access: 'user',
    summary: "The paths from the caller's balance to the latest root, or to the last on chain",
    input: z.object({ root: oneOf(['latest', 'on_chain']).default('latest') }),
    output: reserveProofView,
    rateLimit: 'chain',
  }),
  freeze: endpoint({
    route: 'GET /api/operator/freeze',
    access: 'operator',
    summary: 'Why Hunch has stopped trading and withdrawals by itself, if it has',
    input: nothing,
    output: z.object({ freeze: freezeView.nullable() }),
    rateLimit: 'chain',
  }),
  liftFreeze: endpoint({
    route: 'POST /api/operator/freeze/lift',
    access: 'operator',
    summary: 'Resume trading and withdrawals, once the books and the chain agree again',
    input: withReason,
    output: noContent,
    rateLimit: 'chain',
  }),
  listUnknownPayouts: endpoint({
    route: 'GET /api/operator/strays',
    access: 'operator',
    summary: 'The transfers out of the treasury of which the books had no record',
    input: z.object({ ...paging, settled: flag.default(false) }),
    output: z.array(unknownPayoutView),
    paged: true,
  }),
  settleUnknownPayout: endpoint({
    route: 'POST /api/operator/strays/:txSignature/settle',
    access: 'operator',
    summary: "Charge such a transfer to an account's cash, or to a transfer in suspense",
    input: withReason.extend({
      txSignature: solanaSignature,
      accountId: resourceId.optional(),
      depositSignature: depositId.optional(),
    }),
    output: unknownPayoutView,
    rateLimit: 'writes',
  }),
};
