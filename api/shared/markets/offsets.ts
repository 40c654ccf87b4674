// Holdings in one market can pay something whichever outcome wins. That part need not wait.
import { at } from '../invariant.ts';
import { max, min, sum, type Micros } from '../money.ts';
import { POSITIONS, type Position } from './trading.ts';

export interface Lot {
  outcome: number;
  position: Position;
  shares: Micros;
}

/** The cash and the shares received pay just what those given up would, in every result. */
export interface Offset {
  amount: Micros;
  given: Lot[];
  received: Lot[];
}

/**
 * Takes out the least that some lots can pay. The rest pays nothing if the worst outcome wins, so it
 * is a NO on that one, as far as one was held, and a YES on others.
 */
export function offsetOf(outcomeCount: number, lots: Lot[]): Offset {
  const outcomes = Array.from({ length: outcomeCount }, (_, outcome) => outcome);
  const held = { yes: outcomes.map(() => 0n), no: outcomes.map(() => 0n) };
  for (const { outcome, position, shares } of lots) held[position][outcome] = shares;

  const allNo = sum(held.no);
  const payouts = outcomes.map((each) => at(held.yes, each) + allNo - at(held.no, each));
  const amount = payouts.reduce(min);
  if (amount === 0n) return { amount, given: [], received: [] };

  const worst = payouts.indexOf(amount);
  const keptNo = min(at(held.no, worst), payouts.toSpliced(worst, 1).reduce(min) - amount);
  const kept = {
    yes: payouts.map((payout) => max(payout - amount - keptNo, 0n)),
    no: outcomes.map((outcome) => (outcome === worst ? keptNo : 0n)),
  };
  const excess = (more: typeof held, less: typeof held): Lot[] =>
    outcomes
      .flatMap((outcome) =>
        POSITIONS.map((position) => {
          const shares = at(more[position], outcome) - at(less[position], outcome);
          return { outcome, position, shares };
        }),
      )
      .filter(({ shares }) => shares > 0n);
  return { amount, given: excess(held, kept), received: excess(kept, held) };
}
