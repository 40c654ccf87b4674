import { at } from '../shared/invariant.ts';
import { MIN_RESTING } from '../shared/limits.ts';
import { ONE, valueAt, type Micros } from '../shared/money.ts';
import { costAt, type BookSide } from './terms.ts';
import type { Order, Time } from './types.ts';

/** One side of one outcome's book, in terms of YES. */
export interface Ladder {
  outcome: number;
  side: BookSide;
  /** Best first. There are at most 999, so a sorted array is enough. */
  levels: PriceLevel[];
}

export type Book = Record<BookSide, Ladder>;

/** The orders at one price, linked oldest first. */
export interface PriceLevel {
  ladder: Ladder;
  price: Micros;
  /** Lower is better, on either side. A small number compares far faster than a `bigint`. */
  rank: number;
  shares: Micros;
  first: BookEntry | undefined;
  last: BookEntry | undefined;
}

/** A resting order's place in the book. */
export interface BookEntry {
  order: Order;
  level: PriceLevel;
  previous: BookEntry | undefined;
  next: BookEntry | undefined;
  /** Its place in the market's expiry queue, if it expires. */
  expiryIndex: number;
  /** Its owner's breaker has tripped. It never fills, and awaits its cancelling. */
  frozen: boolean;
}

export function emptyBook(outcome: number): Book {
  return { bid: { outcome, side: 'bid', levels: [] }, ask: { outcome, side: 'ask', levels: [] } };
}

/** The index at which the level of a rank is, or would go. */
function levelIndex({ levels }: Ladder, rank: number): number {
  let low = 0;
  let high = levels.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (at(levels, middle).rank < rank) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function enqueue(ladder: Ladder, price: Micros, order: Order): BookEntry {
  const rank = Number(ladder.side === 'bid' ? -price : price);
  const index = levelIndex(ladder, rank);
  let level = ladder.levels[index];
  if (level?.rank !== rank) {
    level = { ladder, price, rank, shares: 0n, first: undefined, last: undefined };
    ladder.levels.splice(index, 0, level);
  }

  const entry: BookEntry = {
    order,
    level,
    previous: level.last,
    next: undefined,
    expiryIndex: -1,
    frozen: false,
  };
  if (level.last) level.last.next = entry;
  else level.first = entry;
  level.last = entry;
  level.shares += order.remaining;
  return entry;
}

export function dequeue({ level, previous, next }: BookEntry): void {
  if (previous) previous.next = next;
  else level.first = next;
  if (next) next.previous = previous;
  else level.last = previous;
  if (!level.first) level.ladder.levels.splice(levelIndex(level.ladder, level.rank), 1);
}

export function hasExpired({ expiresAt }: Pick<Order, 'expiresAt'>, now: Time): boolean {
  return expiresAt !== null && expiresAt <= now;
}

/** Whether shares are worth too little at a price to rest in the book. */
export function isDust(shares: Micros, limitPrice: Micros | null): boolean {
  return costAt(shares, limitPrice ?? ONE) < MIN_RESTING;
}

export function isLive({ order, frozen }: BookEntry, now: Time): boolean {
  return !frozen && !hasExpired(order, now) && !isDust(order.remaining, order.limitPrice);
}

function following({ next, level: { ladder, rank } }: BookEntry): BookEntry | undefined {
  return next ?? ladder.levels[levelIndex(ladder, rank) + 1]?.first;
}

function skipToLive(start: BookEntry | undefined, now: Time): BookEntry | undefined {
  let entry = start;
  while (entry && !isLive(entry, now)) entry = following(entry);
  return entry;
}

/** The order with priority, by price and then time, among those that may still fill. */
export function firstLive(ladder: Ladder, now: Time): BookEntry | undefined {
  return skipToLive(ladder.levels[0]?.first, now);
}

export function nextLive(entry: BookEntry, now: Time): BookEntry | undefined {
  return skipToLive(following(entry), now);
}

/**
 * The dollars, in terms of YES, for the next `shares` of a resting order. It is the fall in the
 * rounded value of what remains, so rounding never adds up however an order is cut into fills.
 */
export function fillValue({ order, level }: BookEntry, shares: Micros): Micros {
  const value = level.ladder.side === 'bid' ? costAt : valueAt;
  return value(order.remaining, level.price) - value(order.remaining - shares, level.price);
}
