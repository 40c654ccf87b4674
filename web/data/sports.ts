import {
  queryOptions,
  useMutation,
  useQuery,
  type UseMutationResult,
  type UseQueryResult,
} from '@tanstack/react-query';
import type { Sport } from '#shared/sports';
import type { GameView, MarketView, SportsConsoleView } from '#shared/views';
import { api } from './api.ts';
import { keys } from './keys.ts';
import { queryClient, type QueryOf } from './queryClient.ts';
import { useAccountId } from './session.ts';

/** A game that has opened. Its prices are live in `market`, as in every cached market. */
export type Game = GameView & { market: MarketView };

const LIMITS: Record<Sport, number> = { NFL: 50, 'College Football': 100 };
/** Messages tell of every change, but not of a game growing old. */
const STALE_MS = 60_000;
const CONSOLE_POLL_MS = 15_000;

const opened = (games: GameView[]): Game[] =>
  games.filter((game): game is Game => game.market !== null);

export function gamesQuery(sport: Sport): QueryOf<Game[]> {
  const query = { sport, current: true, limit: LIMITS[sport] };
  return {
    queryKey: keys.gameList(sport),
    queryFn: async () => opened(await api.call('GET /api/sports/games', query)),
    staleTime: STALE_MS,
  };
}

/** Today's and coming games, soonest first. */
export function useGames(sport: Sport): UseQueryResult<Game[]> {
  return useQuery(gamesQuery(sport));
}

function listedGame(marketId: string): { games: Game[]; updatedAt: number } | undefined {
  return queryClient
    .getQueryCache()
    .findAll({ queryKey: keys.gameList() })
    .map(({ state }) => ({
      games: ((state.data ?? []) as Game[]).filter((game) => game.marketId === marketId),
      updatedAt: state.dataUpdatedAt,
    }))
    .find(({ games }) => games.length > 0);
}

/** Cached as a list of one, so that games lie in the cache in one shape. */
const gameQuery = (marketId: string): ReturnType<typeof queryOptions<Game[]>> =>
  queryOptions<Game[]>({
    queryKey: keys.game(marketId),
    queryFn: async () => opened([await api.call('GET /api/sports/games/:id', { id: marketId })]),
    initialData: () => listedGame(marketId)?.games,
    initialDataUpdatedAt: () => listedGame(marketId)?.updatedAt,
    staleTime: STALE_MS,
  });

/** The game behind a market. It shows at once if a list holds it. */
export function useGame(marketId: string): Game | undefined {
  return useQuery(gameQuery(marketId)).data?.[0];
}

export async function rereadGame(marketId: string): Promise<void> {
  await queryClient.query({ ...gameQuery(marketId), staleTime: 0 });
}

export function useSportsConsole(): UseQueryResult<SportsConsoleView> {
  return useQuery({
    queryKey: keys.account(useAccountId()).sportsConsole,
    queryFn: () => api.call('GET /api/operator/sports'),
    staleTime: 0,
    refetchInterval: CONSOLE_POLL_MS,
  });
}

/** Every operator route of sports answers with the console as it then stands. */
export function useSportsAction(): UseMutationResult<
  SportsConsoleView,
  Error,
  () => Promise<SportsConsoleView>
> {
  const { all, sportsConsole } = keys.account(useAccountId());
  return useMutation({
    mutationFn: (send) => send(),
    onSuccess(answer) {
      // The operator's cash and the log of actions have changed too.
      void queryClient.invalidateQueries({ queryKey: all });
      queryClient.setQueryData(sportsConsole, answer);
    },
  });
}
