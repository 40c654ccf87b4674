import { Schema } from 'mongoose';
import type { Time } from '../../engine/index.ts';
import { defineModel } from '../../platform/model.ts';
import type { Micros } from '../../shared/money.ts';
import type { Position, TransactionType } from '../../shared/trading.ts';

/** The sum of a run's lines of one type on one position. */
export interface Leg {
  type: TransactionType;
  /** Absent for what a pool returns. */
  claim?: { outcome: number; position: Position };
  shares: Micros;
  amount: Micros;
}

/** An account's fills, or its payouts, in one market, which one notice tells of. */
export interface Run {
  _id: string;
  kind: 'fill' | 'payout';
  accountId: string;
  marketId: string;
  /** The key of its notice. */
  key: string;
  startedAt: Time;
  lineCount: number;
  /** The order that filled, while there has been only one. */
  orderId: string | null;
  legs: Leg[];
  expiresAt: Date;
}

export const runRows = defineModel(
  'notice_runs',
  new Schema<Run>({
    _id: String,
    kind: String,
    accountId: String,
    marketId: String,
    key: String,
    startedAt: Number,
    lineCount: Number,
    orderId: String,
    legs: [Object],
    expiresAt: Date,
  }).index({ expiresAt: 1 }, { expireAfterSeconds: 0 }),
);
