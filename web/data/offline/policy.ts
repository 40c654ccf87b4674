// What may be stored. A query that is not named here never is: quotes, the deposit address,
// wallet balances, searches and all that an operator sees.
import { partialMatchKey, type QueryKey } from '@tanstack/react-query';
import { keys, type AccountId } from '../keys.ts';
import type { MarketFilter } from '../markets.ts';

export const isUnder = (key: QueryKey, ...prefixes: QueryKey[]): boolean =>
  prefixes.some((prefix) => partialMatchKey(key, prefix));

/** Null for a public query. */
export function accountOf(key: QueryKey): AccountId {
  return isUnder(key, keys.accounts) ? String(key[1]) : null;
}

export function marketFilterOf(key: QueryKey): MarketFilter | undefined {
  return isUnder(key, keys.marketLists) ? (key.at(-1) as MarketFilter) : undefined;
}

/** Small, public and needed for the first paint, so these lie in localStorage. */
export const FIRST_PAINT_KEYS: QueryKey[] = [keys.site, keys.categories];

/** Whether it holds prices or money, whose age a trader must know. */
export function hasFigures(key: QueryKey): boolean {
  const own = keys.account(accountOf(key));
  const market = keys.inMarket(String(key[1]));
  return isUnder(
    key,
    keys.trending,
    keys.marketLists,
    keys.games,
    keys.market(String(key[2])),
    market.history(),
    market.book(),
    market.trades,
    own.portfolio,
    own.positions(),
    own.transactions,
    own.valueHistory(),
    own.openOrders(),
    own.openStops,
    own.watchlist,
    own.pools,
  );
}

export function isStored(key: QueryKey): boolean {
  if (marketFilterOf(key)?.search) return false;
  const market = keys.inMarket(String(key[1]));
  const { notices, alerts, noticeKinds } = keys.account(accountOf(key));
  return (
    hasFigures(key) ||
    isUnder(key, market.comments(), market.disputes, keys.pages, notices, alerts, noticeKinds)
  );
}
