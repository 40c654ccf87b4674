// A date, such as a market's end or an order's expiry, comes whatever happens. A window is time
// that somebody is given to act in, so it counts only the time in which they could.

export interface Interruption {
  cause: 'downtime' | 'freeze' | 'halt' | 'restore';
  /** For a restore, the time of the copy. */
  since: number;
  /** Null while it lasts. */
  until: number | null;
}

/** The present time, and what has interrupted Hunch up to it. */
export interface Timeline {
  now: number;
  interruptions: Interruption[];
}

/** As it would be with no interruption. */
export interface TimeWindow {
  from: number;
  until: number;
}

/** When a window ends if nothing more interrupts it. One that a restore found open starts again. */
export function windowEnd({ from, until }: TimeWindow, { now, interruptions }: Timeline): number {
  let end = until;
  let countedTo = from;
  for (const interruption of interruptions.toSorted((a, b) => a.since - b.since)) {
    const start = Math.max(interruption.since, countedTo);
    const stop = Math.min(interruption.until ?? now, now);
    if (start >= end) break;
    if (stop <= from) continue;
    countedTo = Math.max(start, stop);
    end = interruption.cause === 'restore' ? countedTo + until - from : end + countedTo - start;
  }
  return end;
}

/** The same for a wait on an account, whose owner a halt of trading keeps from nothing. */
export function waitEnd(wait: TimeWindow, { now, interruptions }: Timeline): number {
  const hindrances = interruptions.filter(({ cause }) => cause !== 'halt');
  return windowEnd(wait, { now, interruptions: hindrances });
}

export function isInterrupted({ interruptions }: Timeline): boolean {
  return interruptions.some(({ until }) => until === null);
}

/** When Hunch last came back from a backup. */
export function lastRestoreAt({ interruptions }: Timeline): number | undefined {
  return interruptions.findLast(({ cause }) => cause === 'restore')?.until ?? undefined;
}
