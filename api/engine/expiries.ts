import { at } from '../shared/invariant.ts';
import type { Entry } from './book.ts';

function isSooner({ order: a }: Entry, { order: b }: Entry): boolean {
  if (a.expiresAt === b.expiresAt) return a.serial < b.serial;
  return (a.expiresAt ?? Infinity) < (b.expiresAt ?? Infinity);
}

/** The resting orders that expire, as a binary heap from which any of them can be removed. */
export class ExpiryQueue {
  private readonly heap: Entry[] = [];

  get soonest(): Entry | undefined {
    return this.heap[0];
  }

  add(entry: Entry): void {
    this.settle(entry, this.heap.length);
  }

  remove(entry: Entry): void {
    const last = this.heap.pop();
    if (last && last !== entry) this.settle(last, entry.expiryIndex);
  }

  /** Moves a gap up or down the heap until the entry belongs in it. */
  private settle(entry: Entry, start: number): void {
    let gap = start;
    for (let mover = this.moverInto(gap, entry); mover; mover = this.moverInto(gap, entry)) {
      const vacated = mover.expiryIndex;
      this.put(mover, gap);
      gap = vacated;
    }
    this.put(entry, gap);
  }

  /** The parent or child that has a better claim to a gap than the entry has. */
  private moverInto(gap: number, entry: Entry): Entry | undefined {
    const parent = gap > 0 ? at(this.heap, (gap - 1) >> 1) : undefined;
    if (parent && isSooner(entry, parent)) return parent;
    const left = this.heap[2 * gap + 1];
    const right = this.heap[2 * gap + 2];
    const child = left && right && isSooner(right, left) ? right : left;
    return child && isSooner(child, entry) ? child : undefined;
  }

  private put(entry: Entry, index: number): void {
    this.heap[index] = entry;
    entry.expiryIndex = index;
  }
}
