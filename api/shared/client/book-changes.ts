import type { BookUpdate } from '../live.ts';
import { fromDecimal, toDecimal } from '../money.ts';
import type { BookView, LevelView } from '../views.ts';

/** The resting orders for one outcome's YES, best first. */
export type OutcomeBook = Pick<BookView, 'outcomeId' | 'bids' | 'asks'>;

/** An outcome's book once an update's changes are made to it. */
export function withChanges(book: OutcomeBook, changes: BookUpdate['changes']): OutcomeBook {
  const { outcomeId } = book;

  function levels(side: 'bid' | 'ask', before: LevelView[]): LevelView[] {
    const own = changes.filter((change) => change.outcomeId === outcomeId && change.side === side);
    if (own.length === 0) return before;
    const sizes = new Map(
      [...before, ...own].map(({ price, shares }) => [fromDecimal(price), shares]),
    );
    return [...sizes]
      .filter(([, shares]) => fromDecimal(shares) > 0n)
      .sort(([a], [b]) => Number(side === 'bid' ? b - a : a - b))
      .map(([price, shares]) => ({ price: toDecimal(price), shares }));
  }

  return { outcomeId, bids: levels('bid', book.bids), asks: levels('ask', book.asks) };
}
