import { Schema } from 'mongoose';
import { defineTable } from '../ledger/index.ts';
import { max, min, type Micros } from '../shared/money.ts';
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

/** The highest and lowest price that each outcome was given in a period. */
export interface PriceRange {
  high: Micros[];
  low: Micros[];
}

/** What a market's row keeps of the periods still open. Both are absent until its first trade. */
export interface PriceRanges {
  /** That of the finest span, which is all that most trades change. */
  range?: PriceRange;
  /** For each span, that of the finest periods which have closed within it. */
  earlierRanges?: (PriceRange | null)[];
}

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
  /** One for each of `spans`. Format 2 stored neither these nor `volume`. */
  ranges?: PriceRange[];
  /** The market's, since it opened. */
  volume?: Micros;
}

export const candles = defineTable(
  'candles',
  new Schema<CandleRow>({
    _id: String,
    marketId: String,
    spans: [Number],
    time: Number,
    prices: [BigInt],
    ranges: Object,
    volume: BigInt,
  }).index({ marketId: 1, spans: 1, time: 1 }),
);

function spansClosedBetween(earlier: Time, later: Time): number[] {
  return CANDLE_SPANS.filter((span) => Math.floor(later / span) > Math.floor(earlier / span));
}

const rangeAt = (prices: Micros[]): PriceRange => ({ high: prices, low: prices });

/** The later range may have more outcomes. */
function widen(earlier: PriceRange | null | undefined, { high, low }: PriceRange): PriceRange {
  return {
    high: high.map((price, outcome) => max(price, earlier?.high[outcome] ?? price)),
    low: low.map((price, outcome) => min(price, earlier?.low[outcome] ?? price)),
  };
}

type Priced = PriceRanges & { pricedAt: Time; prices: Micros[]; volume: Micros };
export type Candle = Omit<CandleRow, '_id' | 'marketId'>;

/** The candle that a market would write if every span closed now. */
export function openCandle(market: Priced): Required<Candle> {
  const { pricedAt: time, prices, volume, range = rangeAt(prices), earlierRanges } = market;
  const ranges = CANDLE_SPANS.map((_, index) => widen(earlierRanges?.[index], range));
  return { spans: CANDLE_SPANS, time, prices, ranges, volume };
}

/** What new prices do to a market's open periods, and the candle of any that they close. */
export function advanceCandles(
  market: Priced,
  prices: Micros[],
  time: Time,
): { ranges: PriceRanges; closed?: Candle } {
  const spans = spansClosedBetween(market.pricedAt, time);
  if (spans.length === 0) return { ranges: { range: widen(market.range, rangeAt(prices)) } };
  const open = openCandle(market);
  const earlierRanges = open.ranges.map((range, index) => (index < spans.length ? null : range));
  return {
    ranges: { range: rangeAt(prices), earlierRanges },
    closed: { ...open, spans, ranges: open.ranges.slice(0, spans.length) },
  };
}
