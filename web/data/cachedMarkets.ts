// Markets lie in the cache in four shapes. This module reads and rewrites them in any.
import type { Query, QueryClient, QueryKey } from '@tanstack/react-query';
import type { MarketView } from '#shared/views';
import { currentAccountId } from './account.ts';
import { keys } from './keys.ts';
import type { Pages } from './paging.ts';

export type MarketData =
  MarketView | MarketView[] | Pages<MarketView> | Record<string, MarketView[]>;

const isOne = (data: MarketData): data is MarketView => 'outcomes' in data;
const isPaged = (data: MarketData): data is Pages<MarketView> => 'pageParams' in data;

export function marketPrefixes(client: QueryClient): QueryKey[] {
  const { watchlist, proposals } = keys.account(currentAccountId(client));
  return [keys.markets, watchlist, proposals];
}

export function marketsIn(data: MarketData | undefined): MarketView[] {
  if (data === undefined) return [];
  if (Array.isArray(data)) return data;
  if (isOne(data)) return [data];
  return isPaged(data) ? data.pages.flatMap(({ items }) => items) : Object.values(data).flat();
}

/** Gives back the same data when no market changed, which spares the cache a write. */
export function mapMarkets(
  data: MarketData,
  change: (market: MarketView) => MarketView,
): MarketData {
  if (marketsIn(data).every((market) => change(market) === market)) return data;
  if (Array.isArray(data)) return data.map(change);
  if (isOne(data)) return change(data);
  if (isPaged(data)) {
    return {
      ...data,
      pages: data.pages.map((page) => ({ ...page, items: page.items.map(change) })),
    };
  }
  return Object.fromEntries(Object.entries(data).map(([slug, list]) => [slug, list.map(change)]));
}

export interface CachedMarket {
  market: MarketView;
  query: Query;
}

/** Every cached copy of a market, the newest first. */
export function copiesOf(client: QueryClient, marketId: string): CachedMarket[] {
  return marketPrefixes(client)
    .flatMap((queryKey) => client.getQueryCache().findAll({ queryKey }))
    .flatMap((query) =>
      marketsIn(query.state.data as MarketData | undefined)
        .filter(({ id }) => id === marketId)
        .map((market) => ({ market, query })),
    )
    .sort(
      (a, b) =>
        b.market.seq - a.market.seq || b.query.state.dataUpdatedAt - a.query.state.dataUpdatedAt,
    );
}
