import { Schema } from 'mongoose';
import { defineModel } from '../../../platform/db/model.ts';
import type { MarketKind } from '../../../shared/house.ts';
import type { TransactionType } from '../../../shared/markets/trading.ts';
import type { Time } from '../../../shared/time.ts';

/** Why the house's cash changed: its line's type, or a finer name where one type has two uses. */
export type Entry = TransactionType | 'funding' | 'provider_fee_share' | 'withdrawal_returned';

/** What is counted. Each is a change within a period, so a level is a sum over periods. */
export type Measure =
  | 'traders'
  /** Those whose latest trade is in the period. Summed up to today, it counts each trader once. */
  | 'lastSeen'
  | 'deposits'
  | 'withdrawals'
  | 'openInterest'
  | 'inPools'
  | `volume:${MarketKind}`
  | `pools:${MarketKind}`
  | `cash:${Entry}:${MarketKind}`;

export type Sums = Partial<Record<Measure, bigint>>;

export const ALL_TIME = 'all';

export interface PeriodRow {
  /** `day/2027-01-05`, `month/2027-01` or `all`. */
  _id: string;
  sums?: Sums;
  /** On `all` alone: the last batch that has been counted, and its time. */
  seq?: number;
  at?: Time;
}

export const periods = defineModel(
  'business_periods',
  new Schema<PeriodRow>({ _id: String, sums: Object, seq: Number, at: Number }),
);

export const lastTrades = defineModel(
  'business_traders',
  new Schema<{ _id: string; at: Time }>({ _id: String, at: Number }),
);
