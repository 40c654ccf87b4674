import { Counter, Gauge, type Registry } from 'prom-client';
import type { Job } from '../platform/async/jobs.ts';

const WATCHER = 'watch-deposits';

/** Answers with the way to follow a job. */
export function meterJobs(registry: Registry, now: () => number): (job: Job) => Job {
  const registers = [registry];
  const failures = new Counter({
    name: 'hunch_job_failures_total',
    help: 'Runs of a background job that failed',
    labelNames: ['job_name'],
    registers,
  });

  // A look sees what was final when it began, so its start is what counts, not its end.
  let watchedUntil = now();
  new Gauge({
    name: 'hunch_watcher_lag_seconds',
    help: 'Age of the last look at the deposit account that was carried through',
    registers,
    collect() {
      this.set((now() - watchedUntil) / 1000);
    },
  });

  return (job) => {
    const failed = failures.labels(job.name);
    failed.inc(0);
    return {
      ...job,
      async run(stopping) {
        const start = now();
        await job.run(stopping).catch((error: unknown) => {
          failed.inc();
          throw error;
        });
        if (job.name === WATCHER) watchedUntil = start;
      },
    };
  };
}
