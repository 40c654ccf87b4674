// Keeps every cached copy of a market in step, in all the queries that declare `containsMarkets`.
import type { MarketClosed, MarketResolved, MarketUpdated, OddsUpdate } from '#shared/live';
import type { MarketView } from '#shared/views';
import { cachedQueries, describeQuery } from '../cache/defineQuery.ts';
import { mapMarkets, marketsIn } from '../cache/cachedMarkets.ts';
import { onQueryData } from '../cache/queryClient.ts';
import { refreshWhere } from '../cache/refresh.ts';
import { dispatch } from './dispatch.ts';
import type { LatestOdds } from './latestOdds.ts';
import { patchQuery } from './patch.ts';

/** Whether the account holds shares in the market or has funded it, as far as the cache knows. */
export function hasStakeIn(marketId: string): boolean {
  return cachedQueries().some(
    ({ defined, query: { state } }) =>
      state.data !== undefined && defined.declaration.hasStakeIn?.(state.data, marketId),
  );
}

function patchMarkets(change: (market: MarketView) => MarketView): void {
  for (const { query, defined } of cachedQueries()) {
    if (defined.declaration.containsMarkets) patchQuery(query, (data) => mapMarkets(data, change));
  }
}

/** Reads again all that is about a market or shows it, and the account's figures if it has a stake. */
function refreshMarket(changedId: string): void {
  const hasStake = hasStakeIn(changedId);
  refreshWhere(
    ({ query, defined, marketId }) =>
      marketId === changedId ||
      (hasStake && defined.isPrivate) ||
      (defined.declaration.containsMarkets &&
        marketsIn(query.state.data).some(({ id }) => id === changedId)),
  );
}

/** An answer may be newer than the other copies, or older. Either way they end up the same. */
export function reconcileAnswers(latest: LatestOdds): void {
  onQueryData((query, isFetched) => {
    if (!isFetched || !describeQuery(query)?.defined.declaration.containsMarkets) return;
    for (const market of marketsIn(query.state.data)) {
      latest.record(market.id, market);
      if (market.status === 'resolved') latest.recordResolved(market.id);
    }
    patchMarkets(latest.apply);
  });
}

/** Declarations are given only odds that are at least as new as any before. */
export function applyOdds(latest: LatestOdds, odds: OddsUpdate): void {
  const isLatest = latest.record(odds.marketId, odds);
  patchMarkets(latest.apply);
  if (isLatest) dispatch(odds);
}

type StatusMessage = MarketClosed | MarketResolved | MarketUpdated;

function statusAfter({ status }: MarketView, message: StatusMessage): MarketView['status'] {
  if (message.type === 'market_updated') return status === 'resolved' ? status : message.status;
  return status === 'active' ? 'closed' : status;
}

export function applyStatus(latest: LatestOdds, message: StatusMessage): void {
  if (message.type === 'market_resolved') latest.recordResolved(message.marketId);
  patchMarkets((market) => {
    const status = market.id === message.marketId ? statusAfter(market, message) : market.status;
    return latest.apply(status === market.status ? market : { ...market, status });
  });
  refreshMarket(message.marketId);
  dispatch(message);
}
