import { randomInt } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';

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

function sleep(milliseconds: number, signal?: AbortSignal): Promise<void> {
  if (signal?.aborted) return Promise.resolve();
  return new Promise((resolve) => {
    const timer = setTimeout(wake, milliseconds);
    signal?.addEventListener('abort', wake);
    function wake(): void {
      clearTimeout(timer);
      signal?.removeEventListener('abort', wake);
      resolve();
    }
  });
}

export const REAL_TIMING: Timing = {
  elapsed: () => performance.now(),
  sleep,
  nextTurn: () => nextTurn(),
  randomInt: (below) => randomInt(below),
};
