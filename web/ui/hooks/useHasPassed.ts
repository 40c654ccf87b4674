import { useCallback, useSyncExternalStore } from 'react';
import { serverNow } from '#shared/client/server-clock';

const CHECK_EVERY_MS = 1_000;

/** Whether a time has come by the server's clock. It polls, as a long timer pauses in sleep. */
export function useHasPassed(time: string): boolean {
  const subscribe = useCallback((check: () => void) => {
    const timer = setInterval(check, CHECK_EVERY_MS);
    return () => clearInterval(timer);
  }, []);
  return useSyncExternalStore(subscribe, () => Date.parse(time) <= serverNow());
}
