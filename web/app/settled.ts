import { queryClient } from '../data/queryClient.ts';

const QUIET_MS = 700;
const LONGEST_WAIT_MS = 8_000;

/**
 * Resolves once the first page has all that it asked for, so that work in the background does not
 * hold it back; or when the trader looks away, since they may not return before the signal goes.
 */
export function whenPageHasSettled(): Promise<void> {
  return new Promise((resolve) => {
    let quiet: ReturnType<typeof setTimeout> | undefined;
    const downloads = new PerformanceObserver(waitForQuiet);

    function settle(): void {
      downloads.disconnect();
      resolve();
    }
    function waitForQuiet(): void {
      clearTimeout(quiet);
      quiet = setTimeout(() => (queryClient.isFetching() ? waitForQuiet() : settle()), QUIET_MS);
    }

    downloads.observe({ type: 'resource' });
    waitForQuiet();
    setTimeout(settle, LONGEST_WAIT_MS);
    document.addEventListener('visibilitychange', settle, { once: true });
  });
}
