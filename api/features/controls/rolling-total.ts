import { sum, type Micros } from '../../shared/money.ts';
import { HOUR, type Time } from '../../shared/time.ts';

/** Recent amounts, oldest first. One entry serves each hour, so it stays small. */
export type RollingTotal = { at: Time; amount: Micros }[];

export function totalSince(tally: RollingTotal, since: Time): Micros {
  return sum(tally.filter(({ at }) => at > since).map(({ amount }) => amount));
}

/** Amounts that share an entry count as of the latest, so none leaves the window early. */
export function addToRollingTotal(
  tally: RollingTotal,
  amount: Micros,
  now: Time,
  keepMs: number,
): RollingTotal {
  const kept = tally.filter(({ at }) => at > now - keepMs);
  const last = kept.at(-1);
  if (!last || Math.floor(last.at / HOUR) < Math.floor(now / HOUR)) {
    return [...kept, { at: now, amount }];
  }
  return kept.with(-1, { at: Math.max(last.at, now), amount: last.amount + amount });
}
