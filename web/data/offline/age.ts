import type { Query } from '@tanstack/react-query';
import { useSyncExternalStore } from 'react';
import { hasStatus } from '../api/client.ts';
import { describeQuery } from '../cache/defineQuery.ts';
import { queryClient } from '../cache/queryClient.ts';
import { figuresConfirmed, knownAt } from '../live/confirmed.ts';
import { isRestored } from './restore.ts';

const cache = queryClient.getQueryCache();

/** Once after a burst of changes: the cache has one for each hook of a screen being drawn. */
function subscribe(listener: () => void): () => void {
  let isDue = false;
  function notify(): void {
    if (isDue) return;
    isDue = true;
    setTimeout(() => {
      isDue = false;
      listener();
    });
  }
  const stops = [cache.subscribe(notify), figuresConfirmed.subscribe(notify)];
  return () => stops.forEach((stop) => stop());
}

function oldest(isCounted: (query: Query) => boolean): number | null {
  const times = cache
    .findAll({ type: 'active' })
    .filter((query) => describeQuery(query)?.defined.offline?.hasFigures)
    .filter((query) => query.state.data !== undefined && isCounted(query))
    .map(knownAt);
  return times.length > 0 ? Math.min(...times) : null;
}

/** When the oldest figures on screen were last known to be true. Null if there are none. */
export const figuresTime = (): number | null => oldest(() => true);

export function useFiguresTime(): number | null {
  return useSyncExternalStore(subscribe, figuresTime);
}

function isUnrefreshed(query: Query): boolean {
  const { error } = query.state;
  return isRestored(query) || (error !== null && !hasStatus(error, 401, 404));
}

/** The same, of those that came from storage or whose refresh failed. */
export function useUnrefreshedTime(): number | null {
  return useSyncExternalStore(subscribe, () => oldest(isUnrefreshed));
}
