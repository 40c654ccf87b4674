import { Schema, type ClientSession, type Connection, type QueryFilter } from 'mongoose';
import type { Time } from '../../engine/index.ts';
import { defineTable, type Table } from '../../ledger/index.ts';
import type { Micros } from '../../shared/money.ts';
import type { TransferStatus } from '../../shared/markets/trading.ts';
import type { BetView } from '../../shared/views.ts';
import type { SignedTransaction } from '../../solana/index.ts';
import type { Tally } from '../oversight/index.ts';

/** A transfer that reached the deposit address. */
export interface Arrival {
  /** Its signature, so that it can be credited only once. */
  _id: string;
  slot: number;
  amount: Micros;
  sender: string | null;
  memo: string | null;
}

export interface DepositRow extends Arrival {
  /** Null while the money waits in suspense. */
  accountId: string | null;
  /** The one bet that it has paid for, and the amount that was asked for. */
  bet: { asked: Micros; view: BetView } | null;
  /** What was taken from it to settle strays while it lay in suspense, and whether that was all. */
  charged?: Micros;
  spent?: boolean;
  createdAt: Time;
}

export const deposits = defineTable(
  'deposits',
  new Schema<DepositRow>({
    _id: String,
    slot: Number,
    amount: BigInt,
    sender: String,
    memo: String,
    accountId: String,
    bet: Object,
    charged: BigInt,
    spent: Boolean,
    createdAt: Number,
  })
    .index({ slot: 1 })
    .index({ accountId: 1, sender: 1 }),
);

export const IN_SUSPENSE = { accountId: null, spent: { $ne: true } };

export function unclaimedPart({ amount, charged = 0n }: DepositRow): Micros {
  return amount - charged;
}

export interface Attempt extends SignedTransaction {
  /** Its priority fee. Without one, it paid the least. */
  unitPrice?: number;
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
  /** Nothing is signed while it is held, for a new wallet's wait or for an operator. */
  held?: boolean;
  heldUntil?: Time | null;
  awaitsOperator?: boolean;
  /** Whether its owner has been told of the hold. */
  announced?: boolean;
  releasedAt?: Time;
  /** How much of it had arrived above a deposit limit, and is marked so again by a refund. */
  withdrawOnly?: Micros;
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
    withdrawOnly: BigInt,
    createdAt: Number,
  })
    .index({ status: 1, createdAt: 1 })
    .index({ slot: 1 })
    .index({ 'attempt.signature': 1 })
    .index({ accountId: 1, createdAt: -1, _id: -1 }),
);

export const HELD = { status: 'pending', held: true } as const;
export const PAYABLE = { status: 'pending', held: { $ne: true } } as const;

/** What each account has withdrawn in the last day with no operator's approval. */
export const unreviewed = defineTable(
  'unreviewed_withdrawals',
  new Schema<{ _id: string; tally: Tally }>({ _id: String, tally: Object }),
);

/** A transfer out of the treasury of which the books had no record. */
export interface StrayRow {
  /** Its signature. */
  _id: string;
  slot: number;
  amount: Micros;
  recipient: string | null;
  /** The withdrawal that its memo names, and whose that is if the books know it. */
  withdrawalId: string | null;
  accountId: string | null;
  /** What operators have charged for it. One that paid a pending withdrawal needs no charge. */
  charged: Micros;
  unsettled: Micros;
  createdAt: Time;
}

export const strays = defineTable(
  'strays',
  new Schema<StrayRow>({
    _id: String,
    slot: Number,
    amount: BigInt,
    recipient: String,
    withdrawalId: String,
    accountId: String,
    charged: BigInt,
    unsettled: BigInt,
    createdAt: Number,
  })
    .index({ slot: 1, _id: 1 })
    .index({ unsettled: 1 })
    .index({ withdrawalId: 1 }),
);

export async function totalOf<Row extends DepositRow | WithdrawalRow | StrayRow>(
  db: Connection,
  table: Table<Row>,
  filter: QueryFilter<Row>,
  session: ClientSession,
  field: 'amount' | 'charged' | 'unsettled' = 'amount',
): Promise<Micros> {
  const [found] = await table
    .model(db)
    .aggregate<{ total: Micros }>()
    .match(filter)
    .group({ _id: null, total: { $sum: { $ifNull: [`$${field}`, 0n] } } })
    .session(session);
  return found?.total ?? 0n;
}
