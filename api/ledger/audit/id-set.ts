import { hash, randomUUID } from 'node:crypto';

/** As many hexadecimal digits as a double holds exactly. */
const DIGITS = 13;
const SLOTS_PER_ID = 1.25;

/**
 * A set of ids in 10 bytes each, where a `Set` would take ten times that. It keeps a keyed hash
 * of each id, so two are confused only by a chance that nobody can arrange.
 */
export class IdSet {
  size = 0;
  private readonly key = randomUUID();
  private readonly slots: Float64Array;

  constructor(capacity: number) {
    this.slots = new Float64Array(Math.ceil(capacity * SLOTS_PER_ID) + 1);
  }

  /** False if it was there already. */
  add(id: string): boolean {
    const mark = this.markOf(id);
    const slot = this.slotOf(mark);
    if (this.slots[slot] === mark) return false;
    this.slots[slot] = mark;
    this.size += 1;
    return true;
  }

  has(id: string): boolean {
    const mark = this.markOf(id);
    return this.slots[this.slotOf(mark)] === mark;
  }

  /** Never 0, which stands for a free slot. */
  private markOf(id: string): number {
    return Number.parseInt(hash('sha256', this.key + id).slice(0, DIGITS), 16) + 1;
  }

  private slotOf(mark: number): number {
    const { slots } = this;
    let slot = mark % slots.length;
    while (slots[slot] !== 0 && slots[slot] !== mark) slot = (slot + 1) % slots.length;
    return slot;
  }
}
