import type { Connection } from 'mongoose';
import {
  CANDLE_SPANS,
  candles,
  FINEST_SPAN,
  outcomeIdOf,
  type MarketRow,
} from '../../exchange/index.ts';
import { at } from '../../shared/invariant.ts';
import { MAX_HISTORY_POINTS } from '../../shared/limits.ts';
import { RANGE_MS, type ChartRange } from '../../shared/markets/trading.ts';
import { max, sum, toDecimal, type Micros } from '../../shared/money.ts';
import { toIso, type Time } from '../../shared/time.ts';
import type { PricePointView } from '../../shared/views.ts';

export interface PricePoint {
  time: Time;
  prices: Micros[];
}

/** Leaves room for the first point, the last trade and now. */
const MAX_CANDLES = MAX_HISTORY_POINTS - 4;

/** The finest span that cuts a stretch of time into at most so many periods. */
export function spanFor(duration: number, maxPeriods: number): number {
  return CANDLE_SPANS.find((span) => duration / span <= maxPeriods) ?? Math.max(...CANDLE_SPANS);
}

async function pricesAt(db: Connection, market: MarketRow, time: Time): Promise<Micros[]> {
  // An outcome that was added later opened at zero, and comes last.
  const opening = market.openingPrices.filter((price) => price > 0n);
  if (time <= market.createdAt) return opening;
  if (time >= market.pricedAt) return market.prices;
  const before = await candles
    .model(db)
    .findOne({ marketId: market._id, spans: FINEST_SPAN, time: { $lte: time } })
    .sort({ time: -1 })
    .lean();
  return before?.prices ?? opening;
}

/** The prices at `from`, then the last of each later period with a trade, of the outcomes of that time. */
async function recordedPrices(
  db: Connection,
  market: MarketRow,
  from: Time,
  span: number,
  maxCandles = MAX_CANDLES,
): Promise<PricePoint[]> {
  const [prices, closes] = await Promise.all([
    pricesAt(db, market, from),
    candles
      .model(db)
      .find({ marketId: market._id, spans: span, time: { $gt: from, $lt: market.pricedAt } })
      .sort({ time: -1 })
      .limit(maxCandles)
      .lean(),
  ]);
  const latest = market.pricedAt > from ? [{ time: market.pricedAt, prices: market.prices }] : [];
  return [{ time: from, prices }, ...closes.reverse(), ...latest];
}

/** The same for every outcome. Until one was split from Other, its price was part of Other's. */
export async function priceSeries(
  ...query: Parameters<typeof recordedPrices>
): Promise<PricePoint[]> {
  const [, { outcomeNames }] = query;
  return (await recordedPrices(...query)).map(({ time, prices }) => ({
    time,
    prices: outcomeNames.map((_, outcome) => prices[outcome] ?? 0n),
  }));
}

export async function priceHistory(
  db: Connection,
  market: MarketRow,
  range: ChartRange,
  now: Time,
): Promise<PricePointView[]> {
  const from = Math.max(market.createdAt, now - RANGE_MS[range]);
  const points = await recordedPrices(db, market, from, spanFor(now - from, MAX_CANDLES));
  if (now > market.pricedAt) points.push({ time: now, prices: market.prices });
  return points.map(({ time, prices }) => ({
    time: toIso(time),
    prices: Object.fromEntries(
      prices.map((price, outcome) => [outcomeIdOf(market._id, outcome), toDecimal(price)]),
    ),
  }));
}

/** Each outcome's price over the day up to a time, or since it opened, weighted by how long it stood. */
export async function lastDayPrices(
  db: Connection,
  market: MarketRow,
  to: Time,
): Promise<Micros[]> {
  const from = Math.max(market.createdAt, to - RANGE_MS['1D']);
  const series = await priceSeries(
    db,
    market,
    from,
    FINEST_SPAN,
    Math.ceil((to - from) / FINEST_SPAN) + 1,
  );
  const points = series.filter(({ time }) => time < to);
  const spells = points.map(({ time }, index) => BigInt((points[index + 1]?.time ?? to) - time));
  return market.prices.map((_, outcome) => {
    const weighted = points.map(({ prices }, index) => at(prices, outcome) * at(spells, index));
    return sum(weighted) / max(sum(spells), 1n);
  });
}
