// Asks for what the first screen will show, while the code that draws it is still on its way.
import { InfiniteQueryObserver, noop, QueryObserver } from '@tanstack/react-query';
import { SPORTS } from '#shared/sports';
import { currentAccountId, onAccountChange } from './account.ts';
import type { AccountId } from './keys.ts';
import { priceHistoryQuery } from './marketActivity.ts';
import { LANDING_MARKETS, marketListQuery, marketQuery, trendingQuery } from './markets.ts';
import { pagedQuery } from './paging.ts';
import { portfolioQuery, positionsQuery, retryPortfolio } from './portfolio.ts';
import { queryClient, type QueryOf } from './queryClient.ts';
import { heldProposalsQuery } from './resolution.ts';
import { siteQuery } from './site.ts';
import { gamesQuery } from './sports.ts';
import { watchlistQuery } from './watchlist.ts';

/** Starts a query, and gives the way to let go of it. */
type Hold = () => () => void;

/** As a screen's hook does, so that it is also read again when the live connection opens. */
const hold =
  <Data>(query: QueryOf<Data>): Hold =>
  () =>
    new QueryObserver(queryClient, query).subscribe(noop);

function holdScreen(path: string, accountId: AccountId): Hold[] {
  const marketId = /^\/market\/(\w+)$/.exec(path)?.[1];
  if (marketId) {
    const held = positionsQuery(accountId, { status: 'active', marketId });
    return [
      hold(marketQuery(marketId)),
      hold(priceHistoryQuery(marketId, '1D')),
      hold(held),
      hold(watchlistQuery(accountId)),
    ];
  }
  if (path === '/' && accountId) {
    const games = SPORTS.map((sport) => hold(gamesQuery(sport)));
    return [hold(trendingQuery), ...games, hold(watchlistQuery(accountId))];
  }
  if (path === '/' || path === '/landing') {
    const markets = pagedQuery(marketListQuery(LANDING_MARKETS));
    return [() => new InfiniteQueryObserver(queryClient, markets).subscribe(noop)];
  }
  return path === '/portfolio' ? [hold(positionsQuery(accountId, { status: 'active' }))] : [];
}

/** It waits to hear who is here, which decides the screen. Once `shown`, the hooks take over. */
export function fetchFirstScreen(path: string, shown: Promise<void>): void {
  const stop = onAccountChange(queryClient, (accountId) => {
    stop();
    const portfolio = { ...portfolioQuery(accountId), retry: retryPortfolio };
    const held = [
      ...holdScreen(path, accountId),
      hold(siteQuery),
      hold(portfolio),
      hold(heldProposalsQuery(accountId)),
    ];
    // Each in a task of its own: together they would be the longest of the start.
    for (const start of held) {
      setTimeout(() => {
        if (currentAccountId(queryClient) === accountId) void shown.then(start());
      });
    }
  });
}
