import { randomInt } from 'node:crypto';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';

/** Waiting and chance. Code that takes them from here runs the same way twice in the simulator. */
export interface Timing {
  /** Milliseconds on a clock that never goes back. */
  elapsed: () => number;
  /** Ends early, with no error, once the signal is aborted. */
  sleep: (milliseconds: number, signal?: AbortSignal) => Promise<void>;
  /** Lets all that has already arrived be handled. */
  nextTurn: () => Promise<void>;
  randomInt: (below: number) => number;
}

export const REAL_TIMING: Timing = {
  elapsed: () => performance.now(),
  sleep: (milliseconds, signal) =>
    sleep(milliseconds, undefined, { signal }).catch(() => undefined),
  nextTurn: () => nextTurn(),
  randomInt: (below) => randomInt(below),
};
