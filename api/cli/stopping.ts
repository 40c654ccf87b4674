import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { StartupError } from '../platform/startup-error.ts';

const PARENT_CHECK_MS = 250;
const GRACE_MS = 25_000;

/** Aborted by Ctrl-C, SIGTERM or SIGHUP. Repeats are ignored, since npm passes each one on again. */
export function stopRequests(): AbortSignal {
  const requests = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => requests.abort());

  // npm hands a signal to the shell between it and Hunch, and some shells die without passing it on.
  if (process.env.npm_lifecycle_event !== undefined) {
    const parent = process.ppid;
    setInterval(() => {
      if (process.ppid !== parent) requests.abort();
    }, PARENT_CHECK_MS).unref();
  }
  return requests.signal;
}

export async function untilAborted(signal: AbortSignal): Promise<void> {
  if (!signal.aborted) await once(signal, 'abort');
}

/** For work that cannot be interrupted: after a request to stop, it has a while to end by itself. */
export function withGrace<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  const overdue = untilAborted(signal)
    .then(() => sleep(GRACE_MS))
    .then(() =>
      Promise.reject(new StartupError(`Gave up ${GRACE_MS / 1000} s after the request to stop.`)),
    );
  return Promise.race([work, overdue]);
}
