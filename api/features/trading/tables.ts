import { Schema } from 'mongoose';
import { defineTable } from '../../ledger/index.ts';
import type { Time } from '../../shared/time.ts';

export interface TimerRow {
  /** The account's id. */
  _id: string;
  /** Stays set until the last order is cancelled, so that the work goes on after a crash. */
  firesAt: Time | null;
  firing: boolean;
  lastFiredAt: Time | null;
}

export const timers = defineTable(
  'dead_man_timers',
  new Schema<TimerRow>({
    _id: String,
    firesAt: Number,
    firing: Boolean,
    lastFiredAt: Number,
  }).index({ firesAt: 1 }),
);
