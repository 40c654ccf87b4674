import type { Logger } from 'pino';
import { REAL_TIMING, type Timing } from './timing.ts';

/** Background work. Any process may run it at any time, so running it twice must do no harm. */
export interface Job {
  name: string;
  everyMs: number;
  /** In place of `everyMs` after a run that succeeded, for a job whose pace varies. */
  pauseMs?: () => number;
  /** Long work should return early once `stopping` is aborted. */
  run: (stopping: AbortSignal) => Promise<void>;
}

export interface RunningJobs {
  /** Runs a job now, or again as soon as its current run ends. */
  wake: (name: string) => void;
  /** For when what made them fail is over. */
  wakeAll: () => void;
  stop: () => Promise<void>;
}

const MAX_BACKOFF_MS = 30_000;

/** A pause of a quarter of the time for which nothing has changed, within bounds. */
export function backOff(unchangedMs: number, shortestMs: number, longestMs: number): number {
  return Math.min(longestMs, Math.max(shortestMs, Math.ceil(unchangedMs / 4)));
}

/** Runs each job at once and then after each pause, which grows while the job keeps failing. */
export function startJobs(
  jobs: readonly Job[],
  log: Logger,
  timing: Timing = REAL_TIMING,
): RunningJobs {
  const stopping = new AbortController();
  const wakers = new Map<string, () => void>();

  async function repeat(job: Job): Promise<void> {
    let failures = 0;
    while (!stopping.signal.aborted) {
      const woken = new AbortController();
      wakers.set(job.name, () => woken.abort());
      try {
        await job.run(stopping.signal);
        failures = 0;
      } catch (error) {
        failures += 1;
        log.warn({ err: error, job: job.name }, 'A background job failed and will run again');
      }
      const pause = Math.min(job.everyMs * 2 ** failures, Math.max(job.everyMs, MAX_BACKOFF_MS));
      await timing.sleep(failures === 0 && job.pauseMs ? job.pauseMs() : pause, woken.signal);
    }
  }

  function wakeAll(): void {
    for (const wake of wakers.values()) wake();
  }

  const loops = jobs.map(repeat);
  return {
    wake: (name) => wakers.get(name)?.(),
    wakeAll,
    async stop() {
      stopping.abort();
      wakeAll();
      await Promise.all(loops);
    },
  };
}
