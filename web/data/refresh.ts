import type { Query, QueryClient, QueryKey } from '@tanstack/react-query';
import { keys } from './keys.ts';
import { queryClient } from './queryClient.ts';

const waiting = new WeakSet<Query>();

/**
 * Reads queries again: now if on screen, otherwise when next shown. An answer already on its way
 * may predate the cause, so one more request follows it. Cancelling it instead would starve a
 * slow connection on a busy market.
 */
export function refresh(client: QueryClient, ...prefixes: QueryKey[]): void {
  const queries = prefixes.flatMap((queryKey) => client.getQueryCache().findAll({ queryKey }));
  for (const query of new Set(queries)) {
    const again = (): void => {
      waiting.delete(query);
      void client.invalidateQueries({ queryKey: query.queryKey, exact: true });
    };
    if (query.state.fetchStatus !== 'fetching') again();
    else if (!waiting.has(query)) {
      waiting.add(query);
      query.promise?.then(again, again);
    }
  }
}

/** After a deposit or a withdrawal. */
export function refreshAccount(): void {
  refresh(queryClient, keys.accounts);
}

/** After a bet, so that its result shows even while the live connection is down. */
export function refreshAfterTrade(marketId: string): void {
  refresh(queryClient, keys.accounts, keys.markets, keys.inMarket(marketId).all);
}
