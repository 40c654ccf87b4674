import { useEffect, useRef } from 'react';

/**
 * Gives a signal that is aborted when the component goes. A write whose answer is shown only once,
 * such as a new key, passes it, so that the app shows the answer if the form no longer can.
 */
export function useLeaveSignal(): () => AbortSignal | undefined {
  const controller = useRef<AbortController>(undefined);
  useEffect(() => {
    const own = (controller.current = new AbortController());
    return () => own.abort();
  }, []);
  return () => controller.current?.signal;
}
