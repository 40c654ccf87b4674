// Markets lie in the cache in five shapes. This module reads and rewrites them in any.
import type { Query, QueryClient, QueryKey } from '@tanstack/react-query';
import type { GameView, MarketView } from '#shared/views';
import { currentAccountId } from './account.ts';
import { keys } from './keys.ts';
import type { Pages } from './paging.ts';

type Listed = MarketView | GameView;
export type MarketData = MarketView | Listed[] | Pages<MarketView> | Record<string, MarketView[]>;

const isOne = (data: MarketData): data is MarketView => 'outcomes' in data;
const isPaged = (data: MarketData): data is Pages<MarketView> => 'pageParams' in data;

const isGame = (item: Listed): item is GameView => 'sport' in item;

function changeListed(item: Listed, change: (market: MarketView) => MarketView): Listed {
  if (!isGame(item)) return change(item);
  const market = item.market && change(item.market);
  return market === item.market ? item : { ...item, market };
}

export function marketPrefixes(client: QueryClient): QueryKey[] {
  const { watchlist, proposals } = keys.account(currentAccountId(client));
  return [keys.markets, watchlist, proposals];
}

export function marketsIn(data: MarketData | undefined): MarketView[] {
  if (data === undefined) return [];
  if (Array.isArray(data))
    return data.flatMap((item) => (isGame(item) ? (item.market ?? []) : item));
  if (isOne(data)) return [data];
  return isPaged(data) ? data.pages.flatMap(({ items }) => items) : Object.values(data).flat();
}

/** Gives back the same data when no market changed, which spares the cache a write. */
export function mapMarkets(
  data: MarketData,
  change: (market: MarketView) => MarketView,
): MarketData {
  if (marketsIn(data).every((market) => change(market) === market)) return data;
  if (Array.isArray(data)) return data.map((item) => changeListed(item, change));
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
