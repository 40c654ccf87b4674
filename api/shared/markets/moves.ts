import { abs, CENT, fromDecimal, type Micros } from '../money.ts';
import { yesNoPair } from './outcomes.ts';
import { priceOf } from './pricing.ts';
import type { Position } from './trading.ts';

export const SPARKLINE_HOURS = 24;

/** How far the price of YES or NO on an outcome has come from an earlier probability. */
export function priceChange(from: string, to: string, position: Position = 'yes'): Micros {
  return priceOf(position, fromDecimal(to)) - priceOf(position, fromDecimal(from));
}

/** Worked out from the present price, so that it follows live ones. */
export function dayChange(
  { probability, dayAgoProbability }: { probability: string; dayAgoProbability?: string },
  position: Position = 'yes',
): Micros | undefined {
  if (dayAgoProbability === undefined) return undefined;
  return priceChange(dayAgoProbability, probability, position);
}

/** Less than this is no news. */
export const LEAST_MOVE: Micros = 2n * CENT;

/**
 * The outcome that stands for a market's move: the one that moved most. Of two, each mirrors the
 * other, so it is Yes, or else the one that rose.
 */
export function leadingMove<Outcome extends { name: string }>(
  outcomes: readonly Outcome[],
  changeOf: (outcome: Outcome) => Micros | undefined,
): { outcome: Outcome; change: Micros } | undefined {
  const yes = yesNoPair({ outcomes })?.yes;
  const size = (change: Micros): Micros => (outcomes.length === 2 ? change : abs(change));
  return (yes ? [yes] : outcomes)
    .flatMap((outcome) => {
      const change = changeOf(outcome);
      return change === undefined ? [] : { outcome, change };
    })
    .sort((a, b) => Number(size(b.change) - size(a.change)))[0];
}
