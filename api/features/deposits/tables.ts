import { Schema } from 'mongoose';
import { defineTable } from '../../ledger/index.ts';
import type { Micros } from '../../shared/money.ts';
import type { Time } from '../../shared/time.ts';
import type { BetView } from '../../shared/views.ts';

/** A transfer that reached one of Hunch's addresses. */
export interface Arrival {
  /** Its signature, or else as `depositIdOf` gives it, so that it can be credited only once. */
  _id: string;
  /** Where it arrived, if not in the treasury. */
  tokenAccount?: string;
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
  /** What was taken from it to settle unknown payouts while it lay in suspense, and whether that was all. */
  charged?: Micros;
  spent?: boolean;
  createdAt: Time;
}

export const deposits = defineTable(
  'deposits',
  new Schema<DepositRow>({
    _id: String,
    tokenAccount: String,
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
    .index({ sender: 1 })
    .index({ accountId: 1, sender: 1 }),
);

/** One transaction can pay several addresses. */
export function depositIdOf(signature: string, tokenAccount: string): string {
  return `${signature}:${tokenAccount}`;
}

export function signatureOfDeposit(id: string): string {
  return id.replace(/:.*/, '');
}

export const IN_SUSPENSE = { accountId: null, spent: { $ne: true } };

export function unclaimedPart({ amount, charged = 0n }: DepositRow): Micros {
  return amount - charged;
}
