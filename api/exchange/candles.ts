import { Schema } from 'mongoose';
import { defineTable } from '../ledger/index.ts';
import type { Micros } from '../shared/money.ts';
import type { Time } from '../shared/time.ts';

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

export const FINEST_SPAN = 10_000;

/** The lengths of the periods that have candles. Each is a multiple of the one before. */
export const CANDLE_SPANS = [
  FINEST_SPAN,
  MINUTE,
  5 * MINUTE,
  30 * MINUTE,
  2 * HOUR,
  8 * HOUR,
  DAY,
  7 * DAY,
];

/**
 * The last prices of a period. A candle is written only when the first trade of a later period
 * comes, and one row serves every span that it closes, so a busy market writes one in ten seconds.
 * The period still open ends in the market's own `prices`.
 */
export interface CandleRow {
  _id: string;
  marketId: string;
  spans: number[];
  time: Time;
  prices: Micros[];
}

export const candles = defineTable(
  'candles',
  new Schema<CandleRow>({
    _id: String,
    marketId: String,
    spans: [Number],
    time: Number,
    prices: [BigInt],
  }).index({ marketId: 1, spans: 1, time: 1 }),
);

export function spansClosedBetween(earlier: Time, later: Time): number[] {
  return CANDLE_SPANS.filter((span) => Math.floor(later / span) > Math.floor(earlier / span));
}
