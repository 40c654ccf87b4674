import { max, ONE, sum, TICK, type Micros } from '../money.ts';

/** How far from 1 the odds may add up, which lets 0.333 three times stand for thirds. */
export const ODDS_TOLERANCE = TICK;

/** Outcomes with no probability share what the others leave. */
export function fillOdds(probabilities: (Micros | undefined)[]): Micros[] {
  const stated = probabilities.filter((probability) => probability !== undefined);
  const unstated = BigInt(probabilities.length - stated.length);
  const share = unstated > 0n ? max(ONE - sum(stated), 0n) / unstated : 0n;
  return probabilities.map((probability) => probability ?? share);
}
