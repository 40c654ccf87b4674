import type { Job } from '../../../platform/async/jobs.ts';
import type { Sport } from '../../../shared/markets/sports.ts';
import { DAY } from '../../../shared/time.ts';
import type { Deps } from '../../deps.ts';
import { feedHealth, games, openDueGames, recordGames } from '../../feeds/index.ts';
import { ensureHouseUser } from '../../identity/index.ts';
import { drawDemoCrests } from './games-crests.ts';
import { DEMO_LEAGUES } from './games-leagues.ts';
import { demoGamesOn } from './games-script.ts';

const DAYS_AHEAD = 2;

/** The sports with no feed to follow. A short outage in a real season brings no demo games. */
async function sportsToStock(deps: Deps): Promise<Sport[]> {
  if (!deps.settings.demo) return [];
  const playing = await games
    .model(deps.db)
    .distinct('sport', { source: 'feed', kickoff: { $gt: deps.now() } });
  const health = await feedHealth(deps);
  return Object.keys(DEMO_LEAGUES).filter((sport) => {
    const state = health.find((feed) => feed.sport === sport)?.state ?? 'off';
    return state === 'off' || (state === 'unreachable' && !playing.includes(sport));
  });
}

/** Adds the next two days' demo games, and plays out those that exist even if the demo is now off. */
export async function playDemoGames(deps: Deps): Promise<void> {
  const now = deps.now();
  const stocked = await sportsToStock(deps);
  const unfinished = await games
    .model(deps.db)
    .find({ status: { $in: ['scheduled', 'live'] }, kickoff: { $lte: now }, source: 'demo' })
    .lean();
  if (stocked.length === 0 && unfinished.length === 0) return;

  // Only operators see it, and every process has the same.
  const { depositReference: secret } = await ensureHouseUser(deps);
  const today = Math.floor(now / DAY);
  const days = Array.from({ length: DAYS_AHEAD + 1 }, (_, offset) => today + offset);
  const coming = stocked
    .flatMap((sport) => days.flatMap((day) => demoGamesOn(sport, day, now, secret)))
    .filter(({ kickoff }) => kickoff > now && kickoff <= now + DAYS_AHEAD * DAY);
  const played = unfinished.flatMap(({ sport, kickoff, eventId }) =>
    demoGamesOn(sport, Math.floor(kickoff / DAY), now, secret).filter(
      (game) => game.eventId === eventId,
    ),
  );
  await recordGames(deps, [...played, ...coming], { source: 'demo', reportedAt: now });
  await openDueGames(deps, { source: 'demo' });
  await drawDemoCrests(
    deps.db,
    coming.flatMap(({ away, home }) => [away, home]),
  );
}

export function demoGamesJob(deps: Deps): Job {
  return { name: 'demo-games', everyMs: 3_000, run: () => playDemoGames(deps) };
}
