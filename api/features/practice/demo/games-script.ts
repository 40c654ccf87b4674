// A made-up league. No real team's name stands beside a simulated score.
import { at } from '../../../shared/invariant.ts';
import type { Sport } from '../../../shared/markets/sports.ts';
import { ONE } from '../../../shared/money.ts';
import { DAY, HOUR, type Time } from '../../../shared/time.ts';
import { homeChanceOf, type GameReport, type Team } from '../../feeds/index.ts';
import { chance } from './script.ts';

const QUARTER = 0.75 * HOUR;
const QUARTERS = ['1st', '2nd', '3rd', '4th'];
const POINTS_IN_A_QUARTER = [0, 0, 3, 3, 7, 7, 10, 14];

const LEAGUES: Record<Sport, { kickoffHours: number[]; teams: Record<string, string> }> = {
  NFL: {
    kickoffHours: [1, 18, 21],
    teams: {
      HBR: 'Harbor Gulls',
      IRN: 'Ironvale Smiths',
      MSA: 'Red Mesa Coyotes',
      NRP: 'Northport Whalers',
      CDR: 'Cedar Bay Otters',
      SLT: 'Saltmarsh Herons',
      GRN: 'Granite Peak Yetis',
      DLT: 'Delta Pilots',
      PRA: 'Prairie Cyclones',
      CPR: 'Copperton Miners',
    },
  },
  'College Football': {
    kickoffHours: [17, 23],
    teams: {
      ALD: 'Alder State Foxes',
      BRK: 'Brookmere Owls',
      FRN: 'Fernhill Stags',
      LKT: 'Lakeshore Tech Loons',
      OAKH: 'Oakhollow Badgers',
      WMR: 'Westmoor Ravens',
      THN: 'Thornbury Hornets',
      SND: 'Sundown A&M Mustangs',
    },
  },
};

/** Each quarter's points, dealt so that the favourite wins as often as its price says. */
function quarterPoints(seed: string, homeChance: number): Record<'away' | 'home', number[]> {
  const total = (points: number[]): number => points.reduce((a, b) => a + b);
  const draw = (side: string): number[] =>
    QUARTERS.map((quarter) =>
      at(
        POINTS_IN_A_QUARTER,
        Math.floor(chance(seed + side + quarter) * POINTS_IN_A_QUARTER.length),
      ),
    );
  const [one, other] = [draw('a'), draw('b')];
  if (total(one) === total(other)) one[3] = at(one, 3) + 3;
  const [winner, loser] = total(one) > total(other) ? [one, other] : [other, one];
  return chance(`${seed}result`) < homeChance
    ? { away: loser, home: winner }
    : { away: winner, home: loser };
}

function asOf(game: GameReport, now: Time, secret: string): GameReport {
  if (now < game.kickoff) return game;
  const played = Math.floor((now - game.kickoff) / QUARTER);
  const seed = [secret, game.sport, game.eventId].join();
  const points = quarterPoints(seed, Number(game.homeChance) / Number(ONE));
  const soFar = (all: number[]): number => all.slice(0, played).reduce((a, b) => a + b, 0);
  const score = { away: soFar(points.away), home: soFar(points.home) };
  const quarter = QUARTERS[played];
  return quarter
    ? { ...game, status: 'live', score, period: `${quarter} quarter` }
    : { ...game, status: 'final', score };
}

/** The games of one UTC day, as they stand at `now`. Results cannot be told without the secret. */
export function demoGamesOn(sport: Sport, day: number, now: Time, secret: string): GameReport[] {
  const { kickoffHours, teams } = LEAGUES[sport];
  const drawn: Team[] = Object.entries(teams)
    .map(([abbr, name]) => ({ abbr, name, record: null }))
    .sort((a, b) => chance(`${day}${a.abbr}`) - chance(`${day}${b.abbr}`));

  return kickoffHours.map((hour, slot) => {
    const eventId = `demo-${day}-${slot}`;
    const homeMargin = (chance(sport + eventId) - 0.4) * 18;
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
      homeChance: homeChanceOf(sport, { homeMargin }),
    };
    return asOf(game, now, secret);
  });
}
