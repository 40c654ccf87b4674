import { at } from '../shared/invariant.ts';
import { abs, valueAt, type Micros } from '../shared/money.ts';
import { firstLive, nextLive } from './book.ts';
import { prices, type Market } from './market.ts';
import type { BookSide } from './terms.ts';
import type { Time } from './types.ts';

/** A resting order that may still fill, at its place in the book. */
export interface RestingOrder {
  accountId: string;
  /** The book's outcome, side and price, in terms of YES. */
  outcome: number;
  side: BookSide;
  price: Micros;
  /** From the price of that outcome. */
  distance: Micros;
  /** What remains of it, at its own limit price. */
  dollars: Micros;
}

/** Of every book, nearest to its outcome's price first, and in the order of filling on each side. */
export function restingWithin(market: Market, maxDistance: Micros, now: Time): RestingOrder[] {
  const current = prices(market.core);
  const near: RestingOrder[] = [];
  for (const ladder of market.books.flatMap(({ bid, ask }) => [bid, ask])) {
    const { outcome, side } = ladder;
    for (let entry = firstLive(ladder, now); entry; entry = nextLive(entry, now)) {
      const { price } = entry.level;
      const distance = abs(price - at(current, outcome));
      if (distance > maxDistance) break;
      const { accountId, remaining, limitPrice } = entry.order;
      const dollars = valueAt(remaining, limitPrice ?? 0n);
      near.push({ accountId, outcome, side, price, distance, dollars });
    }
  }
  return near.sort((a, b) => Number(a.distance - b.distance));
}
