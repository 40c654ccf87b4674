import type { Time } from '../../engine/index.ts';
import { HOUR } from '../../shared/time.ts';
import { sum, type Micros } from '../../shared/money.ts';

/** Recent amounts, oldest first. One entry serves each hour, so it stays small. */
export type Tally = { at: Time; amount: Micros }[];

export function totalSince(tally: Tally, since: Time): Micros {
  return sum(tally.filter(({ at }) => at > since).map(({ amount }) => amount));
}

/** Amounts that share an entry count as of the latest, so none leaves the window early. */
export function addToTally(tally: Tally, amount: Micros, now: Time, keepMs: number): Tally {
  const kept = tally.filter(({ at }) => at > now - keepMs);
  const last = kept.at(-1);
  if (!last || Math.floor(last.at / HOUR) < Math.floor(now / HOUR)) {
    return [...kept, { at: now, amount }];
  }
  return kept.with(-1, { at: Math.max(last.at, now), amount: last.amount + amount });
}
