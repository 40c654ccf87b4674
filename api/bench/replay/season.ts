import { UnreadableError, type GameReport } from '../../features/feeds/index.ts';
import { groupBy } from '../../shared/group-by.ts';
import { ONE, sum, type Micros } from '../../shared/money.ts';
import { seeded } from '../random.ts';
import { playGame, type Scenario, type Takings } from './game.ts';
import { drawWeek } from './week.ts';

export interface PlayedGame {
  closingLine: Micros;
  /** Away first. */
  payouts: Micros[];
}

export interface Season {
  year: number;
  games: PlayedGame[];
  /** Those with no final score or no line. */
  leftOut: number;
}

const MARCH = 2;
/** A prime, so that neighbouring seeds do not begin alike. */
const SEED_SPREAD = 1_000_003;

/** A season's play-offs fall in the next year. */
function yearOf({ kickoff }: GameReport): number {
  const day = new Date(kickoff);
  return day.getUTCFullYear() - (day.getUTCMonth() < MARCH ? 1 : 0);
}

function played({ status, score, homeChance }: GameReport): PlayedGame[] {
  if (status !== 'final' || !score || homeChance === null) return [];
  const home = (BigInt(Math.sign(score.home - score.away) + 1) * ONE) / 2n;
  return [{ closingLine: homeChance, payouts: [ONE - home, home] }];
}

/** By default the latest that is complete, or else the latest. */
export function pickSeason(reports: GameReport[], year?: number): Season {
  const seasons = [...groupBy(reports, (report) => String(yearOf(report)))]
    .map(([name, all]) => {
      const games = all.flatMap(played);
      return { year: Number(name), games, leftOut: all.length - games.length };
    })
    .filter((season) => season.games.length > 0 && season.year === (year ?? season.year))
    .sort((a, b) => b.year - a.year);
  const season = seasons.find(({ leftOut }) => leftOut === 0) ?? seasons[0];
  if (season) return season;
  throw new UnreadableError(`It has no finished game with a line${year ? ` in ${year}` : ''}.`);
}

export function playSeason(games: PlayedGame[], scenario: Scenario, seed: number): Takings {
  const random = seeded(seed * SEED_SPREAD);
  const each = games.map(({ closingLine, payouts }) =>
    playGame(drawWeek(random, closingLine), payouts, scenario),
  );
  const total = (name: keyof Takings): Micros => sum(each.map((takings) => takings[name]));
  return {
    volume: total('volume'),
    fees: total('fees'),
    pools: total('pools'),
    informed: total('informed'),
    casual: total('casual'),
  };
}
