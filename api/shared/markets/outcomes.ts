import { fromDecimal, type Micros } from '../money.ts';
import { priceOf } from './pricing.ts';
import type { Position } from './trading.ts';

interface Named {
  name: string;
}

function asYesOrNo({ name }: Named): Position | undefined {
  const word = name.trim().toLowerCase();
  return word === 'yes' || word === 'no' ? word : undefined;
}

export function isYesOrNo(outcome: Named): boolean {
  return asYesOrNo(outcome) !== undefined;
}

/** The two outcomes of a plain Yes/No market, in whatever order and case they were written. */
export function yesNoPair<Outcome extends Named>(market: {
  outcomes: readonly Outcome[];
}): Record<Position, Outcome> | undefined {
  const yes = market.outcomes.find((outcome) => asYesOrNo(outcome) === 'yes');
  const no = market.outcomes.find((outcome) => asYesOrNo(outcome) === 'no');
  return yes && no && market.outcomes.length === 2 ? { yes, no } : undefined;
}

export function isYesNo(market: { outcomes: readonly Named[] }): boolean {
  return yesNoPair(market) !== undefined;
}

/** Whether a holding reads as for or against, and so its colour palette. NO on "No" is a yes. */
export function outcomeTone(
  outcome: Named,
  position: Position = 'yes',
  outcomeCount = 2,
): Position {
  if (outcomeCount > 2 || asYesOrNo(outcome) !== 'no') return position;
  return position === 'yes' ? 'no' : 'yes';
}

/** `Yes`, `No`, `Chiefs` or `No · Chiefs`. Among three or more, "Yes" is a name like any other. */
export function outcomeLabel(outcome: Named, position: Position = 'yes', outcomeCount = 2): string {
  if (outcomeCount === 2 && asYesOrNo(outcome)) {
    return outcomeTone(outcome, position) === 'yes' ? 'Yes' : 'No';
  }
  return position === 'yes' ? outcome.name : `No · ${outcome.name}`;
}

export function outcomePrice(outcome: { probability: string }, position: Position = 'yes'): Micros {
  return priceOf(position, fromDecimal(outcome.probability));
}

/** Likeliest first; equals keep their order. */
export function byProbability<Outcome extends { probability: string }>(
  outcomes: readonly Outcome[],
): Outcome[] {
  return [...outcomes].sort((a, b) => Number(outcomePrice(b) - outcomePrice(a)));
}
