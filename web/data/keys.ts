import type { QueryKey } from '@tanstack/react-query';

/** Null for a visitor. */
export type AccountId = string | null;

/** Leaving out the last arguments gives the prefix of all the keys that have them. */
const under =
  (...prefix: string[]) =>
  (...rest: unknown[]): QueryKey => [...prefix, ...rest];

type Key<Parts extends unknown[]> = (...parts: Partial<Parts>) => QueryKey;

interface MarketKeys {
  all: QueryKey;
  history: Key<[range: string]>;
  book: Key<[outcomeId: string]>;
  trades: QueryKey;
  comments: Key<[parentId: string | null]>;
  commentCount: QueryKey;
  disputes: QueryKey;
}

interface AccountKeys {
  all: QueryKey;
  portfolio: QueryKey;
  positions: Key<[filter: object]>;
  transactions: QueryKey;
  valueHistory: Key<[range: string]>;
  openOrders: Key<[filter: object]>;
  watchlist: QueryKey;
  openStops: QueryKey;
  alerts: QueryKey;
  /** The prefix of the next two. */
  notices: QueryKey;
  inbox: QueryKey;
  unreadNotices: QueryKey;
  noticeKinds: QueryKey;
  proposals: QueryKey;
  standing: Key<[marketId: string]>;
  pools: QueryKey;
  apiKeys: QueryKey;
  sportsConsole: QueryKey;
  quote: Key<[marketId: string, terms: object]>;
}

export const keys = {
  session: ['session'],
  site: ['site'],
  categories: ['categories'],
  pages: ['page'],
  page: (name: string): QueryKey => ['page', name],

  /** The public queries whose data is markets. */
  markets: ['markets'],
  trending: ['markets', 'trending'],
  marketLists: ['markets', 'list'],
  marketList: (filter: object): QueryKey => ['markets', 'list', filter],
  market: (marketId: string): QueryKey => ['markets', 'one', marketId],
  similarMarkets: (title: string): QueryKey => ['markets', 'similar', title],
  /** Each game holds its market. */
  games: ['markets', 'games'],
  gameList: under('markets', 'games', 'list') as Key<[sport: string]>,
  game: (marketId: string): QueryKey => ['markets', 'games', 'one', marketId],

  inMarkets: ['in-market'],
  inMarket(marketId: string): MarketKeys {
    const all = ['in-market', marketId];
    return {
      all,
      history: under(...all, 'history'),
      book: under(...all, 'book'),
      trades: [...all, 'trades'],
      comments: under(...all, 'comments'),
      commentCount: [...all, 'comments', 'count'],
      disputes: [...all, 'disputes'],
    };
  },

  /** Everything private lies under its account's id, and is wiped when the account changes. */
  accounts: ['account'],
  account(accountId: AccountId): AccountKeys {
    const all = ['account', accountId ?? 'visitor'];
    return {
      all,
      portfolio: [...all, 'portfolio'],
      positions: under(...all, 'positions'),
      transactions: [...all, 'transactions'],
      valueHistory: under(...all, 'value-history'),
      openOrders: under(...all, 'open-orders'),
      watchlist: [...all, 'watchlist'],
      openStops: [...all, 'open-stops'],
      alerts: [...all, 'alerts'],
      notices: [...all, 'notices'],
      inbox: [...all, 'notices', 'inbox'],
      unreadNotices: [...all, 'notices', 'unread'],
      noticeKinds: [...all, 'notice-kinds'],
      proposals: [...all, 'proposals'],
      standing: under(...all, 'standing'),
      sportsConsole: [...all, 'sports-console'],
      pools: [...all, 'pools'],
      apiKeys: [...all, 'api-keys'],
      quote: under(...all, 'quote'),
    };
  },
};
