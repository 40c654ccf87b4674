import { useEffect, useRef } from 'react';
import { reportFailure } from './unseenFailure.ts';

/** Gives a request's rejection handler, which shows a toast if the form has gone by then. */
export function useLateFailure(formTitle: string): (error: unknown) => void {
  const isShown = useRef(false);
  useEffect(() => {
    isShown.current = true;
    return () => {
      isShown.current = false;
    };
  }, []);
  return (error) => {
    if (!isShown.current) reportFailure(formTitle, error);
  };
}
