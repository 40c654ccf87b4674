import type { Micros } from '../shared/money.ts';
import type { Time } from '../shared/time.ts';

const HALF_LIFE_MS = 12 * 60 * 60 * 1000;

/**
 * Volume that counts half as much for each half-life of age, as a base-2 logarithm. Rather than
 * old volume shrinking, new volume grows, so a quiet market's figure never needs rewriting.
 */
export function trendingScoreAfter(score: number, volume: Micros, now: Time): number {
  const added = Math.log2(Number(volume)) + now / HALF_LIFE_MS;
  return Math.max(score, added) + Math.log2(1 + 2 ** -Math.abs(score - added));
}
