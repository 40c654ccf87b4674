import {
  skipToken,
  useInfiniteQuery,
  type InfiniteData,
  type InfiniteQueryPageParamsOptions,
  type QueryFunction,
  type QueryKey,
  type SkipToken,
  type UseInfiniteQueryResult,
} from '@tanstack/react-query';
import { MAX_PAGE_SIZE } from '#shared/limits';

type Cursor = string | undefined;

export interface Page<Item> {
  items: Item[];
  nextCursor: string | undefined;
}

/** How a paged list lies in the cache. */
export type Pages<Item> = InfiniteData<Page<Item>>;

/** `data` is all the items so far; `fetchNextPage` brings more while `hasNextPage`. */
export type PagedList<Item> = UseInfiniteQueryResult<Item[]>;

/** An item can move from one page to the next between two requests, and so come twice. */
function flatten<Item extends { id: string }>(pages: Page<Item>[]): Item[] {
  return [...new Map(pages.flatMap(({ items }) => items).map((item) => [item.id, item])).values()];
}

const selectItems = <Item extends { id: string }>({ pages }: Pages<Item>): Item[] => flatten(pages);

export interface PagedOptions<Item> {
  queryKey: QueryKey;
  fetchPage: (cursor: string | undefined, signal: AbortSignal) => Promise<Page<Item>>;
  enabled?: boolean;
  staleTime?: number;
  /** Shows the last key's items, as `isPlaceholderData`, until this one's arrive. */
  keepPrevious?: boolean;
}

type PagedQuery<Item> = InfiniteQueryPageParamsOptions<Page<Item>, Cursor> & {
  queryKey: QueryKey;
  queryFn: QueryFunction<Page<Item>, QueryKey, Cursor> | SkipToken;
  staleTime: number;
};

export function pagedQuery<Item>(options: PagedOptions<Item>): PagedQuery<Item> {
  const { queryKey, fetchPage, enabled = true, staleTime = Infinity } = options;
  return {
    queryKey,
    queryFn: enabled ? ({ pageParam, signal }) => fetchPage(pageParam, signal) : skipToken,
    initialPageParam: undefined,
    getNextPageParam: (page) => page.nextCursor,
    staleTime,
  };
}

export function usePagedList<Item extends { id: string }>(
  options: PagedOptions<Item>,
): PagedList<Item> {
  return useInfiniteQuery<Page<Item>, Error, Item[], QueryKey, Cursor>({
    ...pagedQuery(options),
    select: selectItems,
    placeholderData: options.keepPrevious ? (previous) => previous : undefined,
  });
}

/** For lists that are sorted, counted or summed on screen, and so are needed whole. */
export async function fetchAllPages<Item extends { id: string }>(
  fetchPage: (paging: { limit: number; cursor: string | undefined }) => Promise<Page<Item>>,
): Promise<Item[]> {
  const pages: Page<Item>[] = [];
  do {
    pages.push(await fetchPage({ limit: MAX_PAGE_SIZE, cursor: pages.at(-1)?.nextCursor }));
  } while (pages.at(-1)?.nextCursor);
  return flatten(pages);
}
