import { queryClient } from '../data/cache/queryClient.ts';

const QUIET_MS = 700;
const LONGEST_WAIT_MS = 8_000;

/** A slow phone can go on drawing well after its last download. Every screen has a title. */
const isLoading = (): boolean => queryClient.isFetching() > 0 || !document.querySelector('h1');

/**
 * Resolves once the first page is drawn and has all that it asked for, so that background work does
 * not hold it back; or when the trader looks away, since they may not return before the signal goes.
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
      quiet = setTimeout(() => (isLoading() ? waitForQuiet() : settle()), QUIET_MS);
    }

    downloads.observe({ type: 'resource' });
    waitForQuiet();
    setTimeout(settle, LONGEST_WAIT_MS);
    document.addEventListener('visibilitychange', settle, { once: true });
  });
}
