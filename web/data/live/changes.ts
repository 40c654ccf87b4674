// What each message does to cached data. All are pure, and harmless when made twice.
import { withChanges } from '#shared/book-changes';
import type { BookSnapshot, BookUpdate } from '#shared/live';
import { fromDecimal, toDecimal, valueAt } from '#shared/money';
import { poolDepth, priceOf, type Level } from '#shared/pricing';
import type { ChartRange } from '#shared/trading';
import type {
  BookView,
  LevelView,
  MarketView,
  OrderView,
  PositionView,
  PricePointView,
  TradeView,
} from '#shared/views';
import { MAX_HISTORY_POINTS } from '#shared/limits';
import type { Pages } from '../paging.ts';

/** Probability by outcome id. */
export type Prices = Record<string, string>;

export function pricesOf(outcomes: { id: string; probability: string }[]): Prices {
  return Object.fromEntries(outcomes.map(({ id, probability }) => [id, probability]));
}

function poolAt(
  book: BookView,
  message: BookSnapshot | BookUpdate,
  market?: MarketView,
): BookView['pool'] {
  const price = pricesOf(message.outcomes)[book.outcomeId];
  if (price === undefined || !market) return book.pool;
  if (market.status !== 'active') return { price, bids: [], asks: [] };
  const { bids, asks } = poolDepth(fromDecimal(price), fromDecimal(market.liquidityParameter));
  const view = (level: Level): LevelView => ({
    price: toDecimal(level.price),
    shares: toDecimal(level.shares),
  });
  return { price, bids: bids.map(view), asks: asks.map(view) };
}

export function bookFromSnapshot(
  book: BookView,
  snapshot: BookSnapshot,
  market?: MarketView,
): BookView {
  if (snapshot.seq < book.seq) return book;
  const { bids = [], asks = [] } =
    snapshot.books.find(({ outcomeId }) => outcomeId === book.outcomeId) ?? {};
  return { ...book, seq: snapshot.seq, bids, asks, pool: poolAt(book, snapshot, market) };
}

export function bookAfterUpdate(book: BookView, update: BookUpdate, market?: MarketView): BookView {
  if (update.seq <= book.seq) return book;
  const pool = poolAt(book, update, market);
  return { ...withChanges(book, update.changes), seq: update.seq, pool };
}

export function withTrade(trades: Pages<TradeView>, trade: TradeView): Pages<TradeView> {
  const [first, ...rest] = trades.pages;
  if (!first || first.items.some(({ id }) => id === trade.id)) return trades;
  return { ...trades, pages: [{ ...first, items: [trade, ...first.items] }, ...rest] };
}

const HOUR = 3_600_000;
const RANGE_MS = {
  '1H': HOUR,
  '6H': 6 * HOUR,
  '1D': 24 * HOUR,
  '1W': 168 * HOUR,
  '1M': 720 * HOUR,
  ALL: Infinity,
};
/** Charts count in seconds, and need each point to be later than the one before. */
const LEAST_STEP_MS = 1_000;

/** Moves the last point to now. It stays behind as history once it is a step past the one before. */
export function withLatestPoint(
  points: PricePointView[],
  range: ChartRange,
  prices: Prices,
  now: number,
): PricePointView[] {
  const [first, previous, last] = [points[0], points.at(-2), points.at(-1)];
  if (!first || !last) return [{ time: new Date(now).toISOString(), prices }];
  if (Object.keys(prices).every((id) => last.prices[id] === prices[id])) return points;

  const timeOf = (point: PricePointView): number => Date.parse(point.time);
  const step = (timeOf(last) - timeOf(first)) / MAX_HISTORY_POINTS;
  const stays = !previous || timeOf(last) - timeOf(previous) >= Math.max(step, 2 * LEAST_STEP_MS);
  const time = Math.max(now, timeOf(last) + (stays ? LEAST_STEP_MS : 0));
  const kept = stays ? points : points.slice(0, -1);
  // The last point from before the range gives the price at its start.
  const start = kept.filter((point) => timeOf(point) <= time - RANGE_MS[range]).length - 1;
  return [...kept.slice(Math.max(0, start)), { time: new Date(time).toISOString(), prices }];
}

export function positionsAt(
  positions: PositionView[],
  marketId: string,
  prices: Prices,
): PositionView[] {
  if (!positions.some((held) => held.marketId === marketId)) return positions;
  return positions.map((held) => {
    const probability = prices[held.outcomeId];
    if (held.marketId !== marketId || held.status !== 'active' || !probability) return held;
    const value = valueAt(
      fromDecimal(held.shares),
      priceOf(held.position, fromDecimal(probability)),
    );
    return { ...held, outcome: { ...held.outcome, probability }, currentValue: toDecimal(value) };
  });
}

export function openOrdersWith(orders: OrderView[], order: OrderView): OrderView[] {
  if (order.status !== 'open') return orders.filter(({ id }) => id !== order.id);
  const listed = orders.find(({ id }) => id === order.id);
  if (!listed) return [order, ...orders];
  if (fromDecimal(order.filledShares) < fromDecimal(listed.filledShares)) return orders;
  return orders.map((each) => (each === listed ? order : each));
}
