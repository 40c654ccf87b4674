import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import type { Sport } from '#shared/markets/sports';
import type { GameView, LeagueView, MarketView, SportsConsoleView } from '#shared/views';
import { api } from '../api/client.ts';
import type { Snapshot } from '../cache/declaration.ts';
import { defineQuery } from '../cache/defineQuery.ts';
import { refreshAccount } from '../cache/refresh.ts';
import { useData } from '../cache/useData.ts';
import { inMarket } from '../offline/inMarket.ts';
import { useAccountId } from '../session/session.ts';

/** A game that has opened. Its prices are live in `market`, as in every cached market. */
export type Game = GameView & { market: MarketView };

const limitOf = (sport: Sport): number => (sport === 'College Football' ? 100 : 50);
/** Messages tell of every change, but not of a game growing old. */
const STALE_MS = 60_000;
const CONSOLE_POLL_MS = 15_000;

const opened = (games: GameView[]): Game[] =>
  games.filter((game): game is Game => game.market !== null);

export const leaguesQuery = defineQuery({
  scope: 'public',
  key: ['leagues'],
  fetch: () => api.call('GET /api/sports/leagues'),
  staleTime: STALE_MS,
  offline: { hasFigures: false, prefetch: true },
  live: { games_updated: 'refresh' },
});

const withGames = (leagues: LeagueView[] = []): { sport: Sport }[] =>
  leagues.filter(({ gameCount }) => gameCount > 0).map(({ sport }) => ({ sport }));

/** Today's and coming games, soonest first. */
export const gamesQuery = defineQuery({
  scope: 'public',
  key: ({ sport }: { sport: Sport }) => ['markets', 'games', 'list', sport],
  fetch: ({ sport }) =>
    api.call('GET /api/sports/games', { sport, current: true, limit: limitOf(sport) }).then(opened),
  staleTime: STALE_MS,
  containsMarkets: true,
  offline: { hasFigures: true, prefetchNext: () => withGames(leaguesQuery.getData()) },
  live: { games_updated: 'refresh' },
});

/** A game that no list holds is unknown, not absent. */
function findGame(
  lists: (Snapshot<Game[]> | undefined)[],
  marketId: string,
): Snapshot<Game[]> | undefined {
  return lists.map((list) => inMarket(list, marketId)).find((found) => found?.data.length);
}

/** A list of one, or of none before the game has opened. */
const gameQuery = defineQuery<Game[], { marketId: string }>({
  scope: 'public',
  key: ({ marketId }) => ['markets', 'games', 'one', marketId],
  fetch: async ({ marketId }) =>
    opened([await api.call('GET /api/sports/games/:id', { id: marketId })]),
  initial: ({ marketId }) =>
    findGame(
      withGames(leaguesQuery.getData()).map((league) => gamesQuery.getSnapshot(league)),
      marketId,
    ),
  staleTime: STALE_MS,
  containsMarkets: true,
  offline: {
    hasFigures: true,
    derive: async ({ marketId }, store) => {
      const leagues = withGames((await store.read(leaguesQuery, undefined))?.data);
      const lists = await Promise.all(leagues.map((league) => store.read(gamesQuery, league)));
      return findGame(lists, marketId);
    },
  },
  live: { games_updated: 'refresh' },
});

/** The game behind a market. It shows at once if a list holds it. */
export function useGame(marketId: string): Game | undefined {
  return useData(gameQuery, { marketId }).data?.[0];
}

export async function rereadGame(marketId: string): Promise<void> {
  await gameQuery.fetch({ marketId }, 0);
}

export const sportsConsoleQuery = defineQuery({
  scope: 'account',
  key: ['sports-console'],
  fetch: () => api.call('GET /api/operator/sports'),
  staleTime: 0,
  refetchInterval: CONSOLE_POLL_MS,
});

/** Every operator route of sports answers with the console as it then stands. */
export function useSportsAction(): UseMutationResult<
  SportsConsoleView,
  Error,
  () => Promise<SportsConsoleView>
> {
  const accountId = useAccountId();
  return useMutation({
    mutationFn: (send) => send(),
    onSuccess(answer) {
      // The operator's cash and the log of actions have changed too.
      refreshAccount();
      sportsConsoleQuery.setData(undefined, answer, accountId);
    },
  });
}
