import { useState } from 'react';
import type { PagedList } from '../../../data/cache/paging.ts';

export interface Shown<Item> {
  item: Item;
  /** The list no longer has it. It keeps its place, and whatever is being typed under it. */
  isRemoved: boolean;
}

export interface SteadyList<Item> {
  shown: Shown<Item>[];
  /** How many have arrived and are held back. */
  waiting: number;
  /** Shows the list as it now is. */
  catchUp: () => void;
  fetchNextPage: () => Promise<void>;
}

interface Held<Item> {
  /** The answer that `items` was last compared with. */
  source: Item[];
  items: Item[];
}

/**
 * Keeps a live list still while it is read: rows change in place, and none comes, goes or moves
 * until the reader asks. `compare` is the list's order, which tells a row that was removed from
 * one that was only pushed onto a page that is not loaded. An empty list fills at once, unless
 * `holdsEmpty` says that there is something under it to push down.
 */
export function useSteadyList<Item extends { id: string }>(
  list: PagedList<Item>,
  compare: (a: Item, b: Item) => number,
  { holdsEmpty = false } = {},
): SteadyList<Item> {
  const [held, setHeld] = useState<Held<Item>>();
  const fresh = list.data ?? [];
  const byId = new Map(fresh.map((item) => [item.id, item]));
  const items = held?.items.map((item) => byId.get(item.id) ?? item) ?? fresh;
  // A stored answer gives way to the first from the server.
  const isSettled = held !== undefined || !list.isFetching;
  if (isSettled && (holdsEmpty || items.length > 0) && list.data && held?.source !== list.data) {
    setHeld({ source: list.data, items });
  }

  const last = fresh.at(-1);
  const isPastTheEnd = (item: Item): boolean =>
    list.hasNextPage && !!last && compare(item, last) > 0;
  const shownIds = new Set(items.map(({ id }) => id));

  async function fetchNextPage(): Promise<void> {
    const { data = [] } = await list.fetchNextPage();
    const added = data.filter(({ id }) => !byId.has(id) && !shownIds.has(id));
    setHeld((before) => before && { ...before, items: [...before.items, ...added] });
  }
  return {
    shown: items.map((item) => ({ item, isRemoved: !byId.has(item.id) && !isPastTheEnd(item) })),
    waiting: fresh.filter(({ id }) => !shownIds.has(id)).length,
    catchUp: () => setHeld(undefined),
    fetchNextPage,
  };
}
