import { setTimeout as sleep } from 'node:timers/promises';

const TIMEOUT_MS = 2_000;

/** The other metrics matter most while the database is away, so they do not wait long for it. */
export function withoutWaiting<T>(reading: Promise<T | null>): Promise<T | null> {
  return Promise.race([reading.catch(() => null), sleep(TIMEOUT_MS, null, { ref: false })]);
}
