import type { MarketView } from '#shared/views';
import { useHasPassed } from '../hooks/useHasPassed.ts';

const NEVER = '9999-12-31T00:00:00Z';

/** By the clock, as the server goes by it: no message tells that a pool has closed. */
export function useIsPoolClosed({ poolClosesAt }: Pick<MarketView, 'poolClosesAt'>): boolean {
  return useHasPassed(poolClosesAt ?? NEVER);
}
