import { useSyncExternalStore } from 'react';

/** The theme's `md` breakpoint, 768 px. */
const wide = matchMedia('(min-width: 48rem)');

function subscribe(listener: () => void): () => void {
  wide.addEventListener('change', listener);
  return () => wide.removeEventListener('change', listener);
}

/** For rendering something else on a phone. To restyle, use `{ base, md }` values. */
export function useIsPhone(): boolean {
  return useSyncExternalStore(subscribe, () => !wide.matches);
}
