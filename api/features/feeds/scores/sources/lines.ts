import type { Sport } from '../../../../shared/markets/sports.ts';
import { ONE, TICK, type Micros } from '../../../../shared/money.ts';

export interface Line {
  /** American odds, such as -170 and +145. */
  homeMoneyline?: number | undefined;
  awayMoneyline?: number | undefined;
  /** The points by which the home team is favoured; negative for an underdog. */
  homeMargin?: number | undefined;
}

/** The points of spread that multiply the odds by e. College scores scatter more. */
const POINTS_PER_LOGIT: Record<Sport, number> = { NFL: 7, 'College Football': 9 };
const MAX_SPREAD = 100;
const LEAST_CHANCE = 0.01;

function impliedChance(moneyline: number | undefined): number | undefined {
  if (moneyline === undefined || Math.abs(moneyline) < 100) return undefined;
  return moneyline < 0 ? moneyline / (moneyline - 100) : 100 / (moneyline + 100);
}

function fromMoneylines({ homeMoneyline, awayMoneyline }: Line): number | undefined {
  const [home, away] = [impliedChance(homeMoneyline), impliedChance(awayMoneyline)];
  // The two add up to more than 1, by the bookmaker's margin.
  return home && away ? home / (home + away) : undefined;
}

function fromSpread(sport: Sport, { homeMargin }: Line): number | undefined {
  if (homeMargin === undefined || Math.abs(homeMargin) > MAX_SPREAD) return undefined;
  return 1 / (1 + Math.exp(-homeMargin / POINTS_PER_LOGIT[sport]));
}

/** The price at which the home team opens, to a tenth of a cent; null without a usable line. */
export function homeChanceOf(sport: Sport, line: Line): Micros | null {
  const chance = fromMoneylines(line) ?? fromSpread(sport, line);
  if (chance === undefined) return null;
  const bounded = Math.min(Math.max(chance, LEAST_CHANCE), 1 - LEAST_CHANCE);
  return BigInt(Math.round(bounded * Number(ONE / TICK))) * TICK;
}
