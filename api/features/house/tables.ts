import { Schema } from 'mongoose';
import { defineTable } from '../../ledger/index.ts';
import type { HouseLimits } from '../../platform/config/settings.ts';
import type { Micros } from '../../shared/money.ts';
import type { Time } from '../../shared/time.ts';

export type Purpose = keyof HouseLimits;

export interface SpendingRow {
  _id: Purpose;
  /** The start of the last day on which anything was spent. */
  day: Time;
  spent: Micros;
}

export const spending = defineTable(
  'house_spending',
  new Schema<SpendingRow>({ _id: String, day: Number, spent: BigInt }),
);
