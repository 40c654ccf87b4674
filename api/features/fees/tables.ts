import { Schema } from 'mongoose';
import { defineTable } from '../../ledger/index.ts';
import type { Micros } from '../../shared/money.ts';

/** The id of the one row, which is absent until a host first sets a rate. */
export const CURRENT = 'current';

export const feeRates = defineTable(
  'fee_rates',
  new Schema<{ _id: string; rate: Micros }>({ _id: String, rate: BigInt }),
  { keepInMemory: true },
);
