// How long each part of the treasury's excess over the hot limit has lasted: a sliding minimum.
import { min, type Micros } from '../../../shared/money.ts';
import type { Time } from '../../../shared/time.ts';

/** The excess has been at least this much ever since then. In a list, both rise. */
export interface ExcessLevel {
  amount: Micros;
  since: Time;
}

/** A rise is noted at most so often in one wait, which bounds the list and only delays money. */
const LEVELS_PER_WAIT = 24;

export function observeExcess(
  levels: ExcessLevel[],
  excess: Micros,
  now: Time,
  waitMs: number,
): ExcessLevel[] {
  const capped = levels.map(({ amount, since }) => ({ amount: min(amount, excess), since }));
  const isRecent = now - (capped.at(-1)?.since ?? -Infinity) < waitMs / LEVELS_PER_WAIT;
  const rising = (isRecent ? capped : [...capped, { amount: excess, since: now }]).filter(
    ({ amount }, index, all) => amount > 0n && amount > (all[index - 1]?.amount ?? 0n),
  );
  const lastRipe = rising.findLastIndex(({ since }) => now - since >= waitMs);
  return rising.slice(Math.max(0, lastRipe));
}

/** What has been in excess for the whole wait. */
export function lastingExcess(levels: ExcessLevel[], now: Time, waitMs: number): Micros {
  return levels.findLast(({ since }) => now - since >= waitMs)?.amount ?? 0n;
}

export function afterSending(levels: ExcessLevel[], sent: Micros): ExcessLevel[] {
  return levels
    .map(({ amount, since }) => ({ amount: amount - sent, since }))
    .filter(({ amount }) => amount > 0n);
}
