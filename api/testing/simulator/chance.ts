import { createHash } from 'node:crypto';
import { pick, seeded, type Random } from '../../bench/random.ts';
import type { Micros } from '../../shared/money.ts';

/** Every choice of a world. */
export class Chance {
  readonly below: Random;

  constructor(seed: number) {
    // Hashed, or neighbouring seeds would begin alike.
    const spread = createHash('sha256').update(String(seed)).digest().readUInt32BE();
    this.below = seeded((spread >>> 2) + 1);
  }

  of(probability: number): boolean {
    return this.below(1e9) < probability * 1e9;
  }

  between(least: number, most: number): number {
    return least + this.below(most - least + 1);
  }

  /** As often tiny as huge, and seldom round. */
  amount(least: Micros, most: Micros): Micros {
    const ratio = Number(most) / Number(least);
    return BigInt(Math.floor(Number(least) * ratio ** (this.below(1e9) / 1e9)));
  }

  pick<T>(items: readonly T[]): T {
    return pick(this.below, items);
  }

  pickIfAny<T>(items: readonly T[]): T | undefined {
    return items.length > 0 ? this.pick(items) : undefined;
  }

  weighted<T>(choices: readonly (readonly [weight: number, T])[]): T {
    let place = this.below(choices.reduce((total, [weight]) => total + weight, 0));
    return choices.find(([weight]) => (place -= weight) < 0)![1];
  }
}
