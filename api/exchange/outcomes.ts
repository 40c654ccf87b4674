import { refuseField, type Refusal } from '../shared/errors.ts';
import { at } from '../shared/invariant.ts';
import type { MarketRow } from './tables.ts';

type Named = Pick<MarketRow, '_id' | 'outcomeNames'>;

export function outcomeIdOf(marketId: string, outcome: number): string {
  return `${marketId}-${outcome}`;
}

export function describeOutcome(market: Named, outcome: number): { id: string; name: string } {
  return { id: outcomeIdOf(market._id, outcome), name: at(market.outcomeNames, outcome) };
}

/** Two names with the same key are one outcome. */
function nameKey(name: string): string {
  return name.normalize('NFC').toLowerCase();
}

/** The index of the outcome with this id, or with this name in any letter case. */
export function findOutcome(market: Named, idOrName: string, field = 'outcome'): number | Refusal {
  const wanted = nameKey(idOrName);
  const index = market.outcomeNames.findIndex(
    (name, outcome) => outcomeIdOf(market._id, outcome) === wanted || nameKey(name) === wanted,
  );
  return index >= 0 ? index : refuseField(field, `This market has no outcome "${idOrName}".`);
}
