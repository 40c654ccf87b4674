import { at } from '../../../../shared/invariant.ts';
import { leagueOf } from '../../../../shared/markets/leagues.ts';
import type { Sport } from '../../../../shared/markets/sports.ts';
import { ONE, sum, TICK, type Micros } from '../../../../shared/money.ts';
import { hasDraw } from '../disciplines.ts';
import type { Chances } from './report.ts';

export interface Line {
  /** American odds, such as -170 and +145. */
  homeMoneyline?: number | undefined;
  awayMoneyline?: number | undefined;
  drawMoneyline?: number | undefined;
  /** The points by which the home team is favoured; negative for an underdog. */
  homeMargin?: number | undefined;
}

const MAX_SPREAD = 100;
const LEAST_CHANCE = 0.01;
/** What a pair of moneylines usually adds up to: -110 and -110 make 1.048, -145 and +122 1.042. */
const USUAL_BOOK = 1.045;

function impliedChance(moneyline: number | undefined): number | undefined {
  if (moneyline === undefined || Math.abs(moneyline) < 100) return undefined;
  return moneyline < 0 ? moneyline / (moneyline - 100) : 100 / (moneyline + 100);
}

function fromMoneylines({ homeMoneyline, awayMoneyline }: Line): number | undefined {
  const [home, away] = [impliedChance(homeMoneyline), impliedChance(awayMoneyline)];
  // The two add up to more than 1, by the bookmaker's margin.
  return home && away ? home / (home + away) : undefined;
}

function fromFavourite({ homeMoneyline, awayMoneyline }: Line): number | undefined {
  const implied = impliedChance(homeMoneyline ?? awayMoneyline);
  if (!implied || implied < 0.5) return undefined;
  const chance = Math.max(implied / USUAL_BOOK, 0.5);
  return homeMoneyline === undefined ? 1 - chance : chance;
}

function fromSpread({ homeMargin }: Line, pointsPerLogit: number): number | undefined {
  if (homeMargin === undefined || Math.abs(homeMargin) > MAX_SPREAD) return undefined;
  return 1 / (1 + Math.exp(-homeMargin / pointsPerLogit));
}

function priceAt(chance: number): Micros {
  const bounded = Math.min(Math.max(chance, LEAST_CHANCE), 1 - LEAST_CHANCE);
  return BigInt(Math.round(bounded * Number(ONE / TICK))) * TICK;
}

/** Takes all three moneylines: the favourite's alone says nothing of the draw. */
function withDraw({ awayMoneyline, homeMoneyline, drawMoneyline }: Line): Chances {
  const implied = [awayMoneyline, homeMoneyline, drawMoneyline].flatMap(
    (moneyline) => impliedChance(moneyline) ?? [],
  );
  if (implied.length < 3) return { homeChance: null };
  const book = implied.reduce((total, chance) => total + chance);
  const rounded = implied.map((chance) => priceAt(chance / book));
  // The favourite bears the rounding, and what the floor adds to a long shot.
  const favourite = implied.indexOf(Math.max(...implied));
  const prices = rounded.with(favourite, at(rounded, favourite) + ONE - sum(rounded));
  return { homeChance: at(prices, 1), drawChance: at(prices, 2) };
}

/** The prices at which a game opens, to a tenth of a cent. */
export function chancesOf(sport: Sport, line: Line): Chances {
  if (hasDraw(sport)) return withDraw(line);
  const { pointsPerLogit } = leagueOf(sport);
  const chance =
    fromMoneylines(line) ??
    (pointsPerLogit ? fromSpread(line, pointsPerLogit) : fromFavourite(line));
  return { homeChance: chance === undefined ? null : priceAt(chance) };
}
