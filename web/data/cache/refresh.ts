import type { Query } from '@tanstack/react-query';
import { cachedQueries, type CachedQuery, type DefinedQuery } from './defineQuery.ts';
import { queryClient } from './queryClient.ts';

const waiting = new WeakSet<Query>();

/**
 * Reads a query again: now if on screen, otherwise when next shown. An answer already on its way
 * may predate the cause, so one more request follows it. Cancelling it instead would starve a
 * slow connection on a busy market.
 */
export function refreshQuery(query: Query): void {
  const again = (): void => {
    waiting.delete(query);
    void queryClient.invalidateQueries({ predicate: (each) => each === query });
  };
  if (query.state.fetchStatus !== 'fetching') again();
  else if (!waiting.has(query)) {
    waiting.add(query);
    query.promise?.then(again, again);
  }
}

/** Every cached call of a query, or those that have all of these parameters. */
export function refresh<Params, Data>(
  defined: DefinedQuery<Params, Data>,
  some?: Partial<Params>,
): void {
  for (const { query } of defined.cached(some)) refreshQuery(query);
}

/** For a write that stays pending until its result is on screen. */
export function refetch<Params, Data>(
  defined: DefinedQuery<Params, Data>,
  some?: Partial<Params>,
): Promise<void> {
  const queries = new Set(defined.cached(some).map(({ query }) => query));
  return queryClient.invalidateQueries({ predicate: (query) => queries.has(query) });
}

export function refreshWhere(isOutdated: (cached: CachedQuery) => boolean | undefined): void {
  for (const { query } of cachedQueries().filter(isOutdated)) refreshQuery(query);
}

/** After a deposit or a withdrawal. */
export function refreshAccount(): void {
  refreshWhere(({ defined }) => defined.isPrivate);
}

/** After a bet, so that its result shows even while the live connection is down. */
export function refreshAfterTrade(tradedId: string): void {
  refreshWhere(
    ({ defined, marketId }) =>
      defined.isPrivate || marketId === tradedId || defined.declaration.containsMarkets,
  );
}

/** All that a live message could have changed. */
export function refreshLiveData(): void {
  refreshWhere(
    ({ defined: { isPrivate, declaration }, marketId }) =>
      isPrivate || Boolean(marketId ?? declaration.live) || declaration.containsMarkets,
  );
}
