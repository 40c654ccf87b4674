import type { LeagueView } from '#shared/views';
import { useData } from '../../../data/cache/useData.ts';
import { gamesQuery, leaguesQuery } from '../../../data/queries/sports.ts';

/** The league that the panel opens on. */
export const firstWithGames = (leagues: LeagueView[] = []): LeagueView | undefined =>
  leagues.find(({ gameCount }) => gameCount > 0);

/** Whether the panel can be drawn at its full height, or is known to be absent. */
export function useHaveGamesLoaded(): boolean {
  const leagues = useData(leaguesQuery);
  const sport = firstWithGames(leagues.data)?.sport;
  const games = useData(gamesQuery, { sport: sport ?? '' }, { enabled: sport !== undefined });
  return leagues.isFetched && (sport === undefined || games.isFetched);
}
