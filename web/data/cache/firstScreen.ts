// Asks for what the first screen will show, while the code that draws it is still on its way.
// It is only a head start: a query that is left out here is fetched when its hook first runs.
import { SPORTS } from '#shared/markets/sports';
import { onAccountChange, type AccountId } from '../session/account.ts';
import {
  LANDING_MARKETS,
  marketListQuery,
  marketQuery,
  trendingQuery,
} from '../queries/markets.ts';
import { heldProposalsQuery, portfolioQuery, positionsQuery } from '../queries/portfolio.ts';
import { priceHistoryQuery } from '../queries/priceHistory.ts';
import { siteQuery } from '../queries/site.ts';
import { gamesQuery } from '../queries/sports.ts';
import { watchlistQuery } from '../queries/watchlist.ts';

/** Starts observing a query, so that it is also read again when the live connection opens. */
type Observe = () => () => void;

function queriesOf(path: string, accountId: AccountId): Observe[] {
  const marketId = /^\/market\/(\w+)$/.exec(path)?.[1];
  if (marketId) {
    return [
      () => marketQuery.observe({ marketId }),
      () => priceHistoryQuery.observe({ marketId, range: '1D' }),
      () => positionsQuery.observe({ status: 'active', marketId }),
      () => watchlistQuery.observe(),
    ];
  }
  if (path === '/' && accountId) {
    const games = SPORTS.map((sport) => () => gamesQuery.observe({ sport }));
    return [() => trendingQuery.observe(), ...games, () => watchlistQuery.observe()];
  }
  if (path === '/' || path === '/landing') return [() => marketListQuery.observe(LANDING_MARKETS)];
  return path === '/portfolio' ? [() => positionsQuery.observe({ status: 'active' })] : [];
}

/** It waits to hear who is here, which decides the screen. Once `shown`, the hooks take over. */
export function fetchFirstScreen(path: string, shown: Promise<void>): void {
  const stop = onAccountChange((accountId) => {
    stop();
    const shell = [siteQuery, portfolioQuery, heldProposalsQuery].map(
      (each) => () => each.observe(),
    );
    for (const observe of [...queriesOf(path, accountId), ...shell]) void shown.then(observe());
  });
}
