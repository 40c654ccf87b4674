// Counts that every process shares, without a trip to the database for each call. A process counts
// in memory and adds to the shared count a block at a time, learning the total as it does. So a
// light caller never reaches the database, and each process can let at most a block too many pass.
import type { Connection } from 'mongoose';
import type { Logger } from 'pino';
import { addToCount, type Count } from './shared-counts.ts';

/** The longest that a call waits to learn the shared count. */
const MAX_WAIT_MS = 500;
/** After the database has failed to answer, each process counts alone for this long. */
export const ALONE_MS = 5_000;

/** `calls` in a window of `seconds`, which opens with the first of them. */
export interface Allowance {
  calls: number;
  seconds: number;
  /** How many calls a process counts before it tells the others. */
  block: number;
}

export interface Verdict {
  allowed: boolean;
  remaining: number;
  msBeforeNext: number;
}

export interface CountStore {
  /** Gives the count of all processes, or undefined if the database does not answer promptly. */
  add: (key: string, count: Count) => Promise<Count | undefined>;
}

export function countsIn(
  db: Connection,
  now: () => number,
  log: Logger,
  maxWaitMs = MAX_WAIT_MS,
): CountStore {
  let aloneUntil = 0;

  return {
    async add(key, count) {
      if (now() < aloneUntil) return undefined;
      let timer: NodeJS.Timeout | undefined;
      const late = new Promise<never>((_, reject) => {
        timer = setTimeout(() => reject(new Error('The database is slow')), maxWaitMs);
      });
      try {
        return await Promise.race([addToCount(db, key, count, now()), late]);
      } catch (error) {
        aloneUntil = now() + ALONE_MS;
        log.info({ err: error }, 'Rates are counted in this process alone for a while');
        return undefined;
      } finally {
        clearTimeout(timer);
      }
    },
  };
}

/** Each caller's use of one allowance. */
export class Tallies {
  private readonly open = new Map<string, Count & { untold: number }>();
  private sweepAt = 0;

  constructor(
    private readonly name: string,
    private readonly allowance: Allowance,
    private readonly store: CountStore,
    private readonly now: () => number,
  ) {}

  /** What this process already knows to be too much is refused, and costs nothing. */
  async take(caller: string, calls: number): Promise<Verdict> {
    const tally = this.tallyOf(caller);
    if (tally.used + calls > this.allowance.calls) return this.verdict(false, tally);
    tally.used += calls;
    tally.untold += calls;
    if (tally.untold < this.allowance.block) return this.verdict(true, tally);

    const told = { used: tally.untold, endsAt: tally.endsAt };
    tally.untold = 0;
    const total = await this.store.add(`${this.name} ${caller}`, told);
    if (!total) return this.verdict(true, tally);
    tally.used = Math.max(tally.used, total.used + tally.untold);
    tally.endsAt = total.endsAt;
    return this.verdict(total.used <= this.allowance.calls, tally);
  }

  private tallyOf(caller: string): Count & { untold: number } {
    const now = this.now();
    const known = this.open.get(caller);
    if (known && known.endsAt > now) return known;

    const endsAt = now + this.allowance.seconds * 1000;
    if (now >= this.sweepAt) {
      for (const [key, tally] of this.open) if (tally.endsAt <= now) this.open.delete(key);
      this.sweepAt = endsAt;
    }
    const fresh = { used: 0, untold: 0, endsAt };
    this.open.set(caller, fresh);
    return fresh;
  }

  private verdict(allowed: boolean, { used, endsAt }: Count): Verdict {
    const remaining = Math.max(0, this.allowance.calls - used);
    return { allowed, remaining, msBeforeNext: Math.max(0, endsAt - this.now()) };
  }
}
