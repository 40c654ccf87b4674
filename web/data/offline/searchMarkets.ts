import { fromDecimal } from '#shared/money';
import { searchWords } from '#shared/markets/search';
import type { MarketSort } from '#shared/markets/trading';
import type { MarketView } from '#shared/views';
import type { Input } from '#shared/client/http';
import type { OfflineStore, Snapshot } from '../cache/declaration.ts';
import type { Pages } from '../cache/paging.ts';

type MarketFilter = Input<'GET /api/markets'>;
type Order = (a: MarketView, b: MarketView) => number;

const byVolume: Order = (a, b) => Number(fromDecimal(b.volume) - fromDecimal(a.volume));

const ORDERS: Record<MarketSort, Order> = {
  // Only the server knows the recent volume.
  trending: byVolume,
  volume: byVolume,
  new: (a, b) => b.createdAt.localeCompare(a.createdAt),
  ending: (a, b) => a.endDate.localeCompare(b.endDate),
};

/** As on the server, each word sought must begin a word of the title, description, outcomes or tags. */
function matches(market: MarketView, { search, category, tag, status }: MarketFilter): boolean {
  if (category && market.category.slug !== category) return false;
  if (tag && !market.tags.includes(tag)) return false;
  if (status && market.status !== status) return false;
  if (!search) return true;
  const names = market.outcomes.map(({ name }) => name);
  const words = searchWords([market.title, market.description, ...names, ...market.tags].join(' '));
  const sought = searchWords(search);
  return sought.length > 0 && sought.every((start) => words.some((word) => word.startsWith(start)));
}

/** Searches or browses the stored markets. The result is as old as the oldest one in it. */
export async function searchMarkets(
  filter: MarketFilter,
  store: OfflineStore,
): Promise<Snapshot<Pages<MarketView>> | undefined> {
  const found = [...(await store.markets()).values()].filter(({ data }) => matches(data, filter));
  if (found.length === 0) return undefined;
  const items = found.map(({ data }) => data).sort(ORDERS[filter.sort ?? 'new']);
  const page = { items: items.slice(0, Number(filter.limit)), nextCursor: undefined };
  const data: Pages<MarketView> = { pages: [page], pageParams: [undefined] };
  return { data, updatedAt: Math.min(...found.map(({ updatedAt }) => updatedAt)) };
}
