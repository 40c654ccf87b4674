import { Schema } from 'mongoose';
import { defineTable } from '../../../ledger/index.ts';
import type { Time } from '../../../shared/time.ts';

/** How far the work after a restore has come. */
export interface RestoreRow {
  _id: string;
  copyTakenAt: Time;
  restoredAt: Time;
  /** Every market is held, and every order and stop cancelled. */
  secured: boolean;
  /** The last account that was told, in the order of their ids. Null once all were. */
  toldUpTo: string | null;
}

export const restores = defineTable(
  'restores',
  new Schema<RestoreRow>({
    _id: String,
    copyTakenAt: Number,
    restoredAt: Number,
    secured: Boolean,
    toldUpTo: String,
  }),
);
