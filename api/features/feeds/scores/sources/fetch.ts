import { leagueOf } from '../../../../shared/markets/leagues.ts';
import type { Sport } from '../../../../shared/markets/sports.ts';
import { downloadText, type Caller } from '../../download.ts';
import { MAX_SOURCE_MB } from './file.ts';
import type { Reading } from './report.ts';
import { readScoreboard } from './scoreboard.ts';

/** Above this, ESPN silently gives 25 games. */
const MOST_GAMES = '500';

export interface BoardRequest extends Caller {
  baseUrl: string;
  sport: Sport;
  /** A day in US Eastern time, as `2025-09-07`. Without it, the feed gives its current week. */
  day?: string | undefined;
}

function urlOf({ baseUrl, sport, day }: BoardRequest): string {
  const league = leagueOf(sport);
  const query = new URLSearchParams({
    ...(day && { dates: day.replaceAll('-', '') }),
    ...league.query,
    limit: MOST_GAMES,
  });
  return `${baseUrl}/${league.discipline}/${league.slug}/scoreboard?${query.toString()}`;
}

/** Throws an `UnreachableError` or an `UnreadableError`. */
export async function fetchScoreboard(request: BoardRequest): Promise<Reading> {
  return readScoreboard(await downloadText(urlOf(request), MAX_SOURCE_MB, request), request.sport);
}
