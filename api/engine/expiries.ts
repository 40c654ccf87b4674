import { at } from '../shared/invariant.ts';
import type { BookEntry } from './book.ts';

function isSooner({ order: a }: BookEntry, { order: b }: BookEntry): boolean {
  if (a.expiresAt === b.expiresAt) return a.serial < b.serial;
  return (a.expiresAt ?? Infinity) < (b.expiresAt ?? Infinity);
}

/** The resting orders that expire, as a binary heap from which any of them can be removed. */
export class ExpiryQueue {
  private readonly heap: BookEntry[] = [];

  get soonest(): BookEntry | undefined {
    return this.heap[0];
  }

  add(entry: BookEntry): void {
    this.sift(entry, this.heap.length);
  }

  remove(entry: BookEntry): void {
    const last = this.heap.pop();
    if (last && last !== entry) this.sift(last, entry.expiryIndex);
  }

  /** Moves a gap up or down the heap until the entry belongs in it. */
  private sift(entry: BookEntry, start: number): void {
    let gap = start;
    for (let mover = this.moverInto(gap, entry); mover; mover = this.moverInto(gap, entry)) {
      const vacated = mover.expiryIndex;
      this.put(mover, gap);
      gap = vacated;
    }
    this.put(entry, gap);
  }

  /** The parent or child that has a better claim to a gap than the entry has. */
  private moverInto(gap: number, entry: BookEntry): BookEntry | undefined {
    const parent = gap > 0 ? at(this.heap, (gap - 1) >> 1) : undefined;
    if (parent && isSooner(entry, parent)) return parent;
    const left = this.heap[2 * gap + 1];
    const right = this.heap[2 * gap + 2];
    const child = left && right && isSooner(right, left) ? right : left;
    return child && isSooner(child, entry) ? child : undefined;
  }

  private put(entry: BookEntry, index: number): void {
    this.heap[index] = entry;
    entry.expiryIndex = index;
  }
}
