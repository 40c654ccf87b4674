// The week before one game: how its line moves, and who comes to trade. None of it depends on the
// fee, so every rate meets the same traders.
import { ONE, TICK, type Micros } from '../../shared/money.ts';
import type { Random } from '../random.ts';

/** Guesses, and not measurements. The manual states each of them. */
export const ASSUMED = {
  pool: 1_000n * ONE,
  days: 7,
  visitorsPerDay: 6,
  informedShare: 0.2,
  /** The standard deviation of a day's move in log odds: 2¢ at even odds. */
  dailyMove: 0.08,
  casualStake: { least: 5, most: 200 },
  informedStake: 500n * ONE,
  /** Casual traders' tolerance of a fee, as a part of their stake, is spread evenly up to this. */
  highestTolerance: 0.1,
};

export type Visitor =
  { kind: 'informed' } | { kind: 'casual'; outcome: number; stake: Micros; tolerance: number };

export interface Day {
  /** The home team's chance by the feed, and by tomorrow's line, which the informed already know. */
  line: Micros;
  nextLine: Micros;
  visitors: Visitor[];
}

const STEPS = 1e9;
const uniform = (random: Random): number => (random(STEPS) + 0.5) / STEPS;

/** By the Box-Muller transform. */
const normal = (random: Random): number =>
  Math.sqrt(-2 * Math.log(uniform(random))) * Math.cos(2 * Math.PI * uniform(random));

function moved(line: Micros, logOdds: number): Micros {
  const odds = (Number(line) / Number(ONE - line)) * Math.exp(logOdds);
  const chance = Math.min(Math.max(odds / (1 + odds), 0.01), 0.99);
  return BigInt(Math.round(chance * Number(ONE / TICK))) * TICK;
}

function drawVisitor(random: Random): Visitor {
  if (uniform(random) < ASSUMED.informedShare) return { kind: 'informed' };
  const { least, most } = ASSUMED.casualStake;
  return {
    kind: 'casual',
    outcome: random(2),
    stake: BigInt(Math.round(least * (most / least) ** uniform(random))) * ONE,
    tolerance: uniform(random) * ASSUMED.highestTolerance,
  };
}

/** The file has only the closing line, so the earlier ones are a random walk back from it. */
export function drawWeek(random: Random, closingLine: Micros): Day[] {
  const week: Day[] = [];
  while (week.length < ASSUMED.days) {
    const nextLine = week[0]?.line ?? closingLine;
    week.unshift({
      line: moved(nextLine, normal(random) * ASSUMED.dailyMove),
      nextLine,
      visitors: Array.from({ length: ASSUMED.visitorsPerDay }, () => drawVisitor(random)),
    });
  }
  return week;
}
