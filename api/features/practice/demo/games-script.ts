// The demo's fixtures, and their simulated scores.
import { at, invariant } from '../../../shared/invariant.ts';
import { leagueOf } from '../../../shared/markets/leagues.ts';
import type { Sport, TeamSide } from '../../../shared/markets/sports.ts';
import { ONE, TICK } from '../../../shared/money.ts';
import { DAY, HOUR, type Time } from '../../../shared/time.ts';
import { chancesOf, periodName, playOf, type GameReport, type Team } from '../../feeds/index.ts';
import { DEMO_LEAGUES } from './games-leagues.ts';
import { chance } from './script.ts';

const GAME_LASTS = 3 * HOUR;

const total = (points: number[]): number => points.reduce((a, b) => a + b, 0);

function demoLeague(sport: Sport): (typeof DEMO_LEAGUES)[Sport] {
  const league = DEMO_LEAGUES[sport];
  invariant(league, `the demo has ${sport} teams`);
  return league;
}

/** Each period's points, dealt so that each result comes as often as its price says. */
function periodPoints(game: GameReport, seed: string): Record<TeamSide, number[]> {
  const { scoring } = demoLeague(game.sport);
  const { periods } = playOf(game.sport);
  const deal = (side: string): number[] =>
    Array.from({ length: periods }, (_, period) =>
      at(scoring, Math.floor(chance(`${seed}${side}${period}`) * scoring.length)),
    );
  const [one, other] = [deal('a'), deal('b')];
  const luck = chance(`${seed}result`) * Number(ONE);
  if (luck >= Number(ONE - (game.drawChance ?? 0n))) return { away: one, home: one.toReversed() };

  if (total(one) === total(other)) one[0] = at(one, 0) + Math.min(3, ...scoring.filter(Boolean));
  const [winner, loser] = total(one) > total(other) ? [one, other] : [other, one];
  return luck < Number(game.homeChance)
    ? { away: loser, home: winner }
    : { away: winner, home: loser };
}

function asOf(game: GameReport, now: Time, secret: string): GameReport {
  if (now < game.kickoff) return game;
  const play = playOf(game.sport);
  const played = Math.floor(((now - game.kickoff) / GAME_LASTS) * play.periods);
  const points = periodPoints(game, [secret, game.sport, game.eventId].join());
  const soFar = (side: TeamSide): number => total(points[side].slice(0, played));
  const score = { away: soFar('away'), home: soFar('home') };
  return played < play.periods
    ? { ...game, status: 'live', score, period: periodName(play, played + 1) }
    : { ...game, status: 'final', score };
}

function lineOf(sport: Sport, seed: string): Pick<GameReport, 'homeChance' | 'drawChance'> {
  const form = chance(seed);
  if (leagueOf(sport).pointsPerLogit) return chancesOf(sport, { homeMargin: (form - 0.4) * 18 });
  const homeChance = BigInt(Math.round(330 + form * 300)) * TICK;
  return playOf(sport).levelScore === 'draw'
    ? { homeChance: homeChance - 50n * TICK, drawChance: 260n * TICK }
    : { homeChance };
}

/** The games of one UTC day, as they stand at `now`. Results cannot be told without the secret. */
export function demoGamesOn(sport: Sport, day: number, now: Time, secret: string): GameReport[] {
  const { kickoffHours, teams } = demoLeague(sport);
  const drawn: Team[] = teams
    .map(([abbr, name, color]) => ({
      abbr,
      name,
      record: null,
      colors: [color],
      logo: `demo:${abbr}`,
    }))
    .sort((a, b) => chance(`${day}${a.abbr}`) - chance(`${day}${b.abbr}`));

  return kickoffHours.map((hour, slot) => {
    const eventId = `demo-${day}-${slot}`;
    const game: GameReport = {
      sport,
      eventId,
      kickoff: day * DAY + hour * HOUR,
      timeKnown: true,
      status: 'scheduled',
      away: at(drawn, 2 * slot),
      home: at(drawn, 2 * slot + 1),
      score: null,
      period: null,
      ...lineOf(sport, sport + eventId),
    };
    return asOf(game, now, secret);
  });
}
