import { setTimeout as sleep } from 'node:timers/promises';

const TIMEOUT_MS = 180_000;

/** Asks until the answer is yes. An error counts as a no, since things here are often down. */
export async function until(what: string, isSo: () => boolean | Promise<boolean>): Promise<void> {
  const deadline = performance.now() + TIMEOUT_MS;
  while (
    !(await Promise.resolve()
      .then(isSo)
      .catch(() => false))
  ) {
    if (performance.now() > deadline) throw new Error(`Gave up waiting until ${what}.`);
    await sleep(100);
  }
}
