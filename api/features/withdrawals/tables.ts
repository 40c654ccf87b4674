import { Schema } from 'mongoose';
import { defineTable } from '../../ledger/index.ts';
import { defineModel } from '../../platform/db/model.ts';
import type { TreasuryTrouble } from '../../shared/custody/treasury.ts';
import type { TransferStatus } from '../../shared/markets/trading.ts';
import type { Micros } from '../../shared/money.ts';
import type { Time } from '../../shared/time.ts';
import type { SignedTransaction, TreasuryAccounts } from '../../solana/index.ts';
import type { RollingTotal } from '../controls/index.ts';

export interface Attempt extends SignedTransaction {
  /** Its priority fee. Without one, it paid the least. */
  unitPrice?: number;
  /** It also opens the payee's USDC account. */
  opensAccount?: true;
}

export interface WithdrawalRow {
  /** The server's id, which the payout's memo carries. */
  _id: string;
  accountId: string;
  /** The id that the caller chose. */
  requestId: string;
  walletAddress: string;
  amount: Micros;
  status: TransferStatus;
  /** How many times it has been signed. */
  attempts: number;
  /** The last bytes signed. No earlier ones can land. */
  attempt: Attempt | null;
  /** Of the attempts before the last, oldest first. */
  earlierSignatures?: string[];
  /** Where it landed, once completed. */
  slot: number | null;
  failureReason: string | null;
  /** Its line on the trader's statement. */
  transactionId: string;
  /** Nothing is signed while it is held, for a new wallet, an approval or a hold on its account. */
  held?: boolean;
  heldUntil?: Time | null;
  awaitsOperator?: boolean;
  /** Whether its owner has been told of the hold. */
  announced?: boolean;
  releasedAt?: Time;
  /** The treasury cannot cover it until the host brings money back from the cold wallet. */
  awaitsCold?: boolean;
  /** How much of it had arrived above a deposit limit, and is marked so again by a refund. */
  withdrawOnly?: Micros;
  /** Set aside with the amount. It goes to the house if the payout opens the USDC account. */
  accountFee?: Micros;
  feeTransactionId?: string;
  createdAt: Time;
}

export const withdrawals = defineTable(
  'withdrawals',
  new Schema<WithdrawalRow>({
    _id: String,
    accountId: String,
    requestId: String,
    walletAddress: String,
    amount: BigInt,
    status: String,
    attempts: Number,
    attempt: Object,
    earlierSignatures: Object,
    slot: Number,
    failureReason: String,
    transactionId: String,
    held: Boolean,
    heldUntil: Number,
    awaitsOperator: Boolean,
    announced: Boolean,
    releasedAt: Number,
    awaitsCold: Boolean,
    withdrawOnly: BigInt,
    accountFee: BigInt,
    feeTransactionId: String,
    createdAt: Number,
  })
    .index({ status: 1, createdAt: 1 })
    .index({ releasedAt: 1 }, { partialFilterExpression: { accountFee: { $exists: true } } })
    .index({ slot: 1 })
    .index({ 'attempt.signature': 1 })
    .index({ accountId: 1, createdAt: -1, _id: -1 }),
);

/** What a pending withdrawal has taken out of its owner's cash. */
export function setAsideFor({ amount, accountFee = 0n }: WithdrawalRow): Micros {
  return amount + accountFee;
}

export const HELD = { status: 'pending', held: true } as const;
export const PAYABLE = { status: 'pending', held: { $ne: true } } as const;

/** What each account has withdrawn in the last day with no operator's approval. */
export const unreviewed = defineTable(
  'unreviewed_withdrawals',
  new Schema<{ _id: string; tally: RollingTotal }>({ _id: String, tally: Object }),
);

/** A transfer out of the treasury of which the books had no record. */
export interface UnknownPayoutRow {
  /** Its signature. */
  _id: string;
  slot: number;
  amount: Micros;
  recipient: string | null;
  /** The withdrawal that its memo names, and whose that is if the books know it. */
  withdrawalId: string | null;
  accountId: string | null;
  /** The part that left personal addresses or a former treasury, and not the treasury itself. */
  elsewhere?: Micros;
  /** What operators have charged for it. One that paid a pending withdrawal needs no charge. */
  charged: Micros;
  unsettled: Micros;
  createdAt: Time;
}

export const unknownPayouts = defineTable(
  'strays',
  new Schema<UnknownPayoutRow>({
    _id: String,
    slot: Number,
    amount: BigInt,
    recipient: String,
    withdrawalId: String,
    accountId: String,
    elsewhere: BigInt,
    charged: BigInt,
    unsettled: BigInt,
    createdAt: Number,
  })
    .index({ slot: 1, _id: 1 })
    .index({ unsettled: 1 })
    .index({ withdrawalId: 1 }),
);

export interface TreasuryHealth extends TreasuryAccounts {
  readAt: Time;
}

export interface HealthRow extends TreasuryHealth {
  _id: 'treasury';
  /** What operators were last told of, and when. */
  alerted?: TreasuryTrouble | null;
  alertedAt?: Time;
}

export const healthRows = defineModel(
  'treasury_health',
  new Schema<HealthRow>({
    _id: String,
    lamports: Number,
    payoutsLeft: Number,
    lowOnSol: Boolean,
    frozen: Boolean,
    readAt: Number,
    alerted: String,
    alertedAt: Number,
  }),
);
