import { z } from 'zod';
import { CLUSTERS } from '../custody/clusters.ts';
import { MAX_FAUCET_AMOUNT, MIN_BUY } from '../limits.ts';
import { POSITIONS, TRANSFER_STATUSES } from '../markets/trading.ts';
import { bothFactors } from './accounts.ts';
import { endpoint } from './endpoint.ts';
import {
  decimal,
  fraction,
  marketVersion,
  micros,
  microsAtLeast,
  nothing,
  oneOf,
  outcomeIdOrName,
  paging,
  positiveMicros,
  requestId,
  resourceId,
  solanaAddress,
  solanaSignature,
  text,
  timestamp,
} from './fields.ts';
import { orderView } from './orders.ts';

const cluster = text(32).optional();

/** Sent with 202 while the transfer is not final, or is unknown to the node. */
export const pendingView = z.object({ status: z.literal('pending') });

export const solanaConfigView = z.object({
  cluster: z.enum(CLUSTERS),
  usdcMint: z.string(),
  /** Wallet addresses, not token accounts. */
  platformDepositAddresses: z.partialRecord(z.enum(CLUSTERS), z.string()),
  /** Present while USDC's issuer has frozen the deposit account, so that a transfer to it fails. */
  treasuryFrozen: z.literal(true).optional(),
});

export const betView = z.object({
  id: z.string(),
  marketId: z.string(),
  outcomeId: z.string(),
  position: z.enum(POSITIONS),
  amount: decimal,
  shares: decimal,
  pricePerShare: decimal,
  fee: decimal
    .optional()
    .describe('Part of the amount. Absent for a bet from before there were fees'),
  ...orderView.pick({ redeemed: true, cancelledOrders: true }).shape,
  status: z.literal('active'),
});

/** Why a pending withdrawal has not been sent. Null unless it is held, and so can be cancelled. */
export const holdView = z
  .object({
    newWalletUntil: timestamp.nullable(),
    awaitsOperator: z.boolean(),
    /** Only while an operator holds all of the account's withdrawals. */
    accountHeldUntil: timestamp.optional(),
  })
  .nullable();

export const withdrawalView = z.object({
  id: z.string(),
  status: z.enum(TRANSFER_STATUSES),
  amount: decimal,
  walletAddress: z.string(),
  txSignature: z.string().nullable(),
  failureReason: z.string().nullable(),
  hold: holdView,
  /** Present if it was set aside, on top of the amount, to open the address's USDC account. */
  accountFee: decimal.optional(),
  /** Present while it is pending and Hunch is unable to pay it. */
  delayReason: z.string().optional(),
});

const practiceAmount = positiveMicros
  .refine((amount) => amount <= MAX_FAUCET_AMOUNT, 'must be at most 1,000,000')
  .optional();

export const fundingEndpoints = {
  solanaConfig: endpoint({
    route: 'GET /api/solana/config',
    access: 'public',
    summary: 'The cluster, its USDC mint and the deposit address',
    input: nothing,
    output: solanaConfigView,
    noStore: true,
  }),
  usdcBalance: endpoint({
    route: 'GET /api/solana/usdc-balance/:walletAddress',
    access: 'public',
    summary: "A wallet's USDC on chain",
    input: z.object({ walletAddress: solanaAddress, cluster }),
    output: z.object({ balance: decimal }),
    rateLimit: 'chain',
    noStore: true,
  }),
  relayRpc: endpoint({
    route: 'POST /api/solana/rpc',
    access: 'public',
    summary: 'Relay one JSON-RPC call, from a short list of methods, to the Solana node',
    input: z.object({
      jsonrpc: z.literal('2.0').optional(),
      id: z.union([z.string().max(100), z.number()]).nullish(),
      method: z.string().max(64),
      params: z.array(z.unknown()).max(4).default([]),
    }),
    output: z.object({
      jsonrpc: z.literal('2.0'),
      id: z.union([z.string(), z.number()]).nullable(),
      result: z.unknown().optional(),
      error: z
        .object({ code: z.number(), message: z.string(), data: z.unknown().optional() })
        .optional(),
    }),
    rateLimit: 'chain',
    repeat: 'harmless',
  }),
  faucet: endpoint({
    route: 'POST /api/practice/faucet',
    access: 'public',
    summary: 'Give a wallet practice USDC and some SOL; on localnet only',
    input: z.object({ walletAddress: solanaAddress, amount: practiceAmount }),
    output: z.object({ amount: decimal, balance: decimal, txSignature: z.string() }),
    rateLimit: 'faucet',
  }),
  practiceTransfer: endpoint({
    route: 'POST /api/practice/transfer',
    access: 'user',
    summary: "Send practice USDC to the deposit address with the caller's memo; on localnet only",
    input: z.object({ amount: practiceAmount }),
    output: z.object({ txSignature: z.string() }),
    rateLimit: 'faucet',
    inBlockedCountry: 'refused',
  }),
  reportDeposit: endpoint({
    route: 'POST /api/deposits',
    access: 'user',
    summary: 'Have a USDC transfer credited as cash',
    input: z.object({ txSignature: solanaSignature, cluster }),
    output: z.union([z.object({ amount: decimal, cash: decimal }), pendingView]),
    rateLimit: 'chain',
    repeat: 'harmless',
  }),
  placeUsdcBet: endpoint({
    route: 'POST /api/bets/usdc',
    access: 'user',
    summary: 'Credit a USDC transfer, then buy from cash',
    input: z.object({
      marketId: resourceId,
      outcome: outcomeIdOrName,
      position: oneOf(POSITIONS).default('yes'),
      amount: microsAtLeast(MIN_BUY),
      pricePerShare: fraction
        .optional()
        .describe('The price that the trader saw. It never sets the fill'),
      maxPrice: micros
        .optional()
        .describe('The highest average price; by default 5¢ above `pricePerShare`'),
      marketVersion,
      txSignature: solanaSignature,
      cluster,
    }),
    output: z.union([betView, pendingView]),
    rateLimit: 'chain',
    inBlockedCountry: 'refused',
    repeat: 'harmless',
  }),
  withdraw: endpoint({
    route: 'POST /api/withdrawals',
    access: 'user',
    summary: 'Pay cash out to a proven wallet or a saved address',
    input: z.object({
      id: requestId,
      walletAddress: solanaAddress,
      amount: positiveMicros,
      maxAccountFee: micros
        .optional()
        .describe("The most to pay for opening a saved address's USDC account"),
      ...bothFactors,
    }),
    output: withdrawalView,
    rateLimit: 'credentials',
    repeat: 'ledger',
  }),
  listWithdrawals: endpoint({
    route: 'GET /api/withdrawals',
    access: 'user',
    summary: "The account's withdrawals",
    input: z.object({ status: oneOf(TRANSFER_STATUSES).optional(), ...paging }),
    output: z.array(withdrawalView),
    paged: true,
  }),
  cancelWithdrawal: endpoint({
    route: 'DELETE /api/withdrawals/:id',
    access: 'user',
    summary: 'Cancel a withdrawal that is still held',
    input: z.object({ id: resourceId }),
    output: withdrawalView,
    rateLimit: 'writes',
  }),
  getWithdrawal: endpoint({
    route: 'GET /api/withdrawals/:id',
    access: 'user',
    summary: 'One withdrawal, by the id that its caller chose',
    input: z.object({ id: resourceId }),
    output: withdrawalView,
  }),
  reserves: endpoint({
    route: 'GET /api/reserves',
    access: 'public',
    summary: 'The USDC on chain beside all that Hunch owes',
    input: nothing,
    output: z.object({
      onChain: decimal,
      owed: decimal,
      ledgerHead: z.object({ seq: z.number(), hash: z.string() }),
      slot: z.number(),
    }),
    rateLimit: 'chain',
  }),
};
