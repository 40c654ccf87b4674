// Answers a query from what is stored: its own row, or a list that holds what it asks for.
// With Dexie it makes the chunk that `withDatabase` loads.
import { hashKey, type QueryKey } from '@tanstack/react-query';
import { fromDecimal } from '#shared/money';
import { searchWords } from '#shared/search';
import { SPORTS } from '#shared/sports';
import type { MarketSort } from '#shared/trading';
import type { MarketView } from '#shared/views';
import { marketsIn, type MarketData } from '../cachedMarkets.ts';
import { keys } from '../keys.ts';
import type { MarketFilter } from '../markets.ts';
import type { Pages } from '../paging.ts';
import { read, readKind, type Saved } from './database.ts';
import { ownerId } from './owner.ts';
import { accountOf, isUnder } from './policy.ts';

export { read, remove, write } from './database.ts';

interface SavedMarket extends Saved {
  data: MarketView;
}

const newestFirst = (a: Saved, b: Saved): number => b.updatedAt - a.updatedAt;

/** The newest copy of each market, by id. */
async function savedMarkets(): Promise<Map<string, SavedMarket>> {
  const watchlist = await read(hashKey(keys.account(ownerId()).watchlist));
  const rows = [...(await readKind(keys.markets)), ...(watchlist ? [watchlist] : [])];
  const copies = rows.flatMap(({ data, updatedAt }) =>
    marketsIn(data as MarketData).map((market) => ({ data: market, updatedAt })),
  );
  return new Map(copies.sort((a, b) => newestFirst(b, a)).map((copy) => [copy.data.id, copy]));
}

/** The lists that hold whatever a query about one market's positions, orders or game would. */
function wholeListsOf(key: QueryKey): { marketId?: string | null; lists: QueryKey[] } {
  const own = keys.account(accountOf(key));
  const last = key.at(-1);
  if (isUnder(key, keys.game(String(last)))) {
    return { marketId: String(last), lists: SPORTS.map((sport) => keys.gameList(sport)) };
  }
  if (!isUnder(key, own.positions(), own.openOrders())) return { lists: [] };
  const { marketId, ...rest } = last as { marketId?: string | null };
  const isOrders = isUnder(key, own.openOrders());
  return { marketId, lists: [isOrders ? own.openOrders({ marketId: null }) : own.positions(rest)] };
}

async function partOfLists(key: QueryKey): Promise<Saved | undefined> {
  const { marketId, lists } = wholeListsOf(key);
  if (!marketId) return undefined;
  const rows = await Promise.all(lists.map((list) => read(hashKey(list))));
  const parts = rows
    .filter((row) => row !== undefined)
    .map(({ data, updatedAt }) => ({
      data: (data as { marketId: string }[]).filter((item) => item.marketId === marketId),
      updatedAt,
    }));
  // To hold no position is an answer too, but a game that no list has is unknown.
  return isUnder(key, keys.games) ? parts.find(({ data }) => data.length > 0) : parts[0];
}

export async function recall(key: QueryKey): Promise<Saved | undefined> {
  const id = String(key.at(-1));
  if (isUnder(key, keys.market(id))) return (await savedMarkets()).get(id);
  const found = await Promise.all([read(hashKey(key)), partOfLists(key)]);
  return found.filter((saved) => saved !== undefined).sort(newestFirst)[0];
}

type Order = (a: MarketView, b: MarketView) => number;

const byVolume: Order = (a, b) => Number(fromDecimal(b.volume) - fromDecimal(a.volume));

const ORDERS: Record<MarketSort, Order> = {
  // Only the server knows the recent volume.
  trending: byVolume,
  volume: byVolume,
  new: (a, b) => b.createdAt.localeCompare(a.createdAt),
  ending: (a, b) => a.endDate.localeCompare(b.endDate),
};

/** As on the server, each word sought must begin a word of the title, description or outcomes. */
function matches(market: MarketView, { search, category, status }: MarketFilter): boolean {
  if (category && market.category.slug !== category) return false;
  if (status && market.status !== status) return false;
  if (!search) return true;
  const names = market.outcomes.map(({ name }) => name);
  const words = searchWords([market.title, market.description, ...names].join(' '));
  const sought = searchWords(search);
  return sought.length > 0 && sought.every((start) => words.some((word) => word.startsWith(start)));
}

/** Searches or browses the stored markets. The result is as old as the oldest one in it. */
export async function searchSaved(filter: MarketFilter): Promise<Saved | undefined> {
  const found = [...(await savedMarkets()).values()].filter(({ data }) => matches(data, filter));
  if (found.length === 0) return undefined;
  const items = found.map(({ data }) => data).sort(ORDERS[filter.sort ?? 'new']);
  const page = { items: items.slice(0, Number(filter.limit)), nextCursor: undefined };
  const data: Pages<MarketView> = { pages: [page], pageParams: [undefined] };
  return { data, updatedAt: Math.min(...found.map(({ updatedAt }) => updatedAt)) };
}
