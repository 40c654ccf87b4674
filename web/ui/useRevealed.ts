import { useDeferredValue } from 'react';

/**
 * Turns true after `isReady` does, in a render that React may interrupt. An answer from the server
 * otherwise draws a whole screen in one go, and a slow phone ignores taps until it is done.
 */
export function useRevealed(isReady: boolean): boolean {
  return useDeferredValue(isReady) && isReady;
}
