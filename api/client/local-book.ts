import { withChanges, type OutcomeBook } from '../shared/client/book-changes.ts';
import { at } from '../shared/invariant.ts';
import type { BookSnapshot, BookUpdate } from '../shared/live.ts';

/** An outcome's resting orders, and the pool's `price` for its YES. */
export type LocalOutcome = OutcomeBook & { price: string };

/** A copy of one market's books, which the client keeps up to date. */
export interface LocalBook {
  readonly marketId: string;
  /** False from a gap or a lost connection until the next snapshot. */
  readonly isCurrent: boolean;
  /** The number of the last snapshot or update that it holds. */
  readonly seq: number;
  /** In the market's order. */
  readonly outcomes: readonly LocalOutcome[];
}

export class BookCopy implements LocalBook {
  isCurrent = false;
  seq = 0;
  outcomes: LocalOutcome[] = [];

  constructor(readonly marketId: string) {}

  apply(message: BookSnapshot | BookUpdate): void {
    const books =
      message.type === 'book_snapshot'
        ? message.books
        : this.outcomes.map((book) => withChanges(book, message.changes));
    this.outcomes = message.outcomes.map(({ probability: price }, index) => ({
      ...at(books, index),
      price,
    }));
    this.seq = message.seq;
    this.isCurrent = true;
  }
}
