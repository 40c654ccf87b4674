import { Schema, type ClientSession, type Connection, type QueryFilter } from 'mongoose';
import type { Time } from '../../engine/index.ts';
import { defineTable, type Table } from '../../ledger/index.ts';
import type { Micros } from '../../shared/money.ts';
import type { TransferStatus } from '../../shared/trading.ts';
import type { BetView } from '../../shared/views.ts';
import type { SignedTransaction } from '../../solana/index.ts';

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
    createdAt: Number,
  })
    .index({ slot: 1 })
    .index({ accountId: 1, sender: 1 }),
);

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
  attempt: SignedTransaction | null;
  /** Where it landed, once completed. */
  slot: number | null;
  failureReason: string | null;
  /** Its line on the trader's statement. */
  transactionId: string;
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
    slot: Number,
    failureReason: String,
    transactionId: String,
    createdAt: Number,
  })
    .index({ status: 1, createdAt: 1 })
    .index({ slot: 1 })
    .index({ 'attempt.signature': 1 }),
);

export async function totalOf<Row extends DepositRow | WithdrawalRow>(
  db: Connection,
  table: Table<Row>,
  filter: QueryFilter<Row>,
  session: ClientSession,
): Promise<Micros> {
  const [found] = await table
    .model(db)
    .aggregate<{ total: Micros }>()
    .match(filter)
    .group({ _id: null, total: { $sum: '$amount' } })
    .session(session);
  return found?.total ?? 0n;
}
