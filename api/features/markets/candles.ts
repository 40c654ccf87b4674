import type { Connection } from 'mongoose';
import {
  CANDLE_SPANS,
  candles,
  findOutcome,
  FINEST_SPAN,
  openCandle,
  type Candle,
  type MarketRow,
} from '../../exchange/index.ts';
import type { Page } from '../../http/route.ts';
import type { CandleQuery, CandleView } from '../../shared/endpoints/candles.ts';
import { accepted, invalidField } from '../../shared/errors.ts';
import { groupBy } from '../../shared/group-by.ts';
import { at } from '../../shared/invariant.ts';
import { MAX_CANDLE_PARTS } from '../../shared/limits.ts';
import { max, min, toDecimal, type Micros } from '../../shared/money.ts';
import { toIso, type Time } from '../../shared/time.ts';

/** A page ends early rather than read more stored candles. It has room for a whole period's. */
const MAX_PARTS_PER_PAGE = 1_000;

type Close = Pick<Candle, 'prices' | 'volume'>;

/** The longest stored span that a period can be made of. */
function partSpanFor(period: number): number {
  const span = CANDLE_SPANS.findLast((each) => period % each === 0);
  if (span && period / span <= MAX_CANDLE_PARTS) return span;
  const step = CANDLE_SPANS.find((each) => period / each <= MAX_CANDLE_PARTS) ?? FINEST_SPAN;
  throw invalidField(
    'seconds',
    `A period of about this length is a multiple of ${step / 1_000} seconds.`,
  );
}

function readCursor(cursor: string): Time {
  if (/^\d{1,15}$/.test(cursor)) return Number(cursor);
  throw invalidField('cursor', 'cursor is not one that this list gave out');
}

async function closeBefore(db: Connection, market: MarketRow, time: Time): Promise<Close> {
  const last = await candles
    .model(db)
    .findOne({ marketId: market._id, spans: FINEST_SPAN, time: { $lt: time } })
    .sort({ time: -1 })
    .lean();
  return last ?? { prices: market.openingPrices, volume: 0n };
}

function figuresOf(
  before: Close,
  parts: Candle[],
  span: number,
  outcome: number,
): Omit<CandleView, 'time'> {
  // Until an outcome was split from Other, its price was part of Other's.
  const own = (prices: Micros[]): Micros => prices[outcome] ?? 0n;
  const last = at(parts, parts.length - 1);
  const reached = parts.flatMap(({ prices, ranges }) => {
    const range = ranges?.[CANDLE_SPANS.indexOf(span)];
    return (range ? [range.high, range.low] : [prices]).map(own);
  });
  const open = own(before.prices);
  return {
    open: toDecimal(open),
    high: toDecimal(reached.reduce(max, open)),
    low: toDecimal(reached.reduce(min, open)),
    close: toDecimal(own(last.prices)),
    volume:
      last.volume === undefined || before.volume === undefined
        ? null
        : toDecimal(last.volume - before.volume),
  };
}

export async function listCandles(
  db: Connection,
  market: MarketRow,
  query: CandleQuery,
): Promise<Page<CandleView[]>> {
  const { from, to, cursor, limit } = query;
  if (from && to && to <= from) throw invalidField('to', 'to must be later than from');
  const outcome = query.outcome === undefined ? 0 : accepted(findOutcome(market, query.outcome));
  const period = query.seconds * 1_000;
  const span = partSpanFor(period);
  const startOf = (time: Time): Time => Math.floor(time / period) * period;
  const start = startOf(cursor ? readCursor(cursor) : (from?.getTime() ?? 0));
  const end = to ? Math.ceil(to.getTime() / period) * period : Infinity;

  const most = Math.min((limit * period) / span, MAX_PARTS_PER_PAGE);
  const time = { $gte: start, $lt: Math.min(end, market.pricedAt) };
  const [first, parts]: [Close, Candle[]] = await Promise.all([
    closeBefore(db, market, start),
    candles
      .model(db)
      .find({ marketId: market._id, spans: span, time })
      .sort({ time: 1 })
      .limit(most + 1)
      .lean(),
  ]);
  const isCut = parts.length > most;
  if (!isCut && market.pricedAt >= start && market.pricedAt < end) parts.push(openCandle(market));

  const periods = [...groupBy(parts, (part) => startOf(part.time))];
  // The last period of a list that was cut may lack parts, so the next page begins with it.
  const count = Math.min(limit, periods.length - (isCut ? 1 : 0));
  const items = periods.slice(0, count).map(([begins, own], index) => ({
    time: toIso(begins),
    ...figuresOf(periods[index - 1]?.[1].at(-1) ?? first, own, span, outcome),
  }));
  return { items, nextCursor: periods[count]?.[0].toString() };
}
