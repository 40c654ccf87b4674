import { at } from '../shared/invariant.ts';

/** Gives a whole number from 0 up to, and not including, `bound`. */
export type Random = (bound: number) => number;

/** The Lehmer generator: plenty for choosing markets, and the same in every run. */
export function seeded(seed: number): Random {
  let state = seed;
  return (bound) => {
    state = (state * 48_271) % 2_147_483_647;
    return Math.floor((state / 2_147_483_647) * bound);
  };
}

export const pick = <T>(random: Random, items: readonly T[]): T => at(items, random(items.length));
