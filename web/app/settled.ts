import { sleep } from '../data/sleep.ts';

/** The load event comes before the first answers do. */
const AFTER_LOAD_MS = 1_000;

/** Resolves once the first page is up, so that work in the background does not hold it back. */
export async function whenPageHasSettled(): Promise<void> {
  if (document.readyState !== 'complete') {
    await new Promise((resolve) => addEventListener('load', resolve));
  }
  await sleep(AFTER_LOAD_MS);
}
