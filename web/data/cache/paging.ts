import type { InfiniteData, UseInfiniteQueryResult } from '@tanstack/react-query';
import { MAX_PAGE_SIZE } from '#shared/limits';

export type Cursor = string | undefined;

export interface Page<Item> {
  items: Item[];
  nextCursor: Cursor;
}

/** How a paged list lies in the cache. */
export type Pages<Item> = InfiniteData<Page<Item>>;

/** `data` is all the items so far; `fetchNextPage` brings more while `hasNextPage`. */
export type PagedList<Item> = UseInfiniteQueryResult<Item[]>;

/** An item can move from one page to the next between two requests, and so come twice. */
export function itemsOf<Item extends { id: string }>({ pages }: { pages: Page<Item>[] }): Item[] {
  return [...new Map(pages.flatMap(({ items }) => items).map((item) => [item.id, item])).values()];
}

/** For lists that are sorted, counted or summed on screen, and so are needed whole. */
export async function fetchAllPages<Item extends { id: string }>(
  fetchPage: (paging: { limit: number; cursor: Cursor }) => Promise<Page<Item>>,
): Promise<Item[]> {
  const pages: Page<Item>[] = [];
  do {
    pages.push(await fetchPage({ limit: MAX_PAGE_SIZE, cursor: pages.at(-1)?.nextCursor }));
  } while (pages.at(-1)?.nextCursor);
  return itemsOf({ pages });
}
