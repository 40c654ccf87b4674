// The order of a search's results, and its pages.
import { z } from 'zod';
import { invalidField } from '../../../shared/errors.ts';
import { at } from '../../../shared/invariant.ts';
import { SEARCH_SORTS, type SearchSort } from '../../../shared/markets/trading.ts';
import { ORDERS } from '../browse.ts';
import type { Listed } from './market-index.ts';

/** A market's place in an order: the figures that it is sorted by, and then its id. */
export interface Rank {
  figures: number[];
  id: string;
}

export type Comparer = (a: Rank, b: Rank) => number;

export function rankOf(market: Listed, sort: SearchSort, relevance: number): Rank {
  const figures =
    sort === 'relevance'
      ? [relevance, relevance && Number(market.volume), market.createdAt]
      : [Number(market[ORDERS[sort].by])];
  return { figures, id: market._id };
}

export function comparerFor(sort: SearchSort): Comparer {
  const direction = sort === 'relevance' ? -1 : ORDERS[sort].direction;
  return (a, b) => {
    for (let place = 0; place < a.figures.length; place += 1) {
      const difference = at(a.figures, place) - (b.figures[place] ?? 0);
      if (difference !== 0) return direction * difference;
    }
    return a.id === b.id ? 0 : direction * (a.id < b.id ? -1 : 1);
  };
}

/** Keeps the first few of all that it is offered, without sorting the rest. */
export class Shortlist<Item> {
  readonly items: Item[] = [];

  constructor(
    private readonly length: number,
    private readonly compare: (a: Item, b: Item) => number,
  ) {}

  /** Answers whether the item is among the first so far. */
  offer(item: Item): boolean {
    const { items, length, compare } = this;
    const place = items.findLastIndex((each) => compare(each, item) < 0) + 1;
    if (place >= length) return false;
    items.splice(place, 0, item);
    if (items.length > length) items.pop();
    return true;
  }
}

const cursorShape = z.object({
  sort: z.enum(SEARCH_SORTS),
  leniently: z.boolean(),
  figures: z.array(z.number().min(0).max(Number.MAX_SAFE_INTEGER)).min(1).max(3),
  id: z.string(),
});

export type Cursor = z.infer<typeof cursorShape>;

export const writeCursor = (cursor: Cursor): string =>
  Buffer.from(JSON.stringify(cursor)).toString('base64url');

export function readCursor(text: string, sort: SearchSort): Cursor {
  try {
    const cursor = cursorShape.parse(JSON.parse(Buffer.from(text, 'base64url').toString()));
    if (cursor.sort === sort) return cursor;
  } catch {
    // Every way of being unreadable gets the one answer below.
  }
  throw invalidField('cursor', 'cursor is not one that this list gave out');
}
