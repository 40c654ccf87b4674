import type { Query } from '@tanstack/react-query';
import { useSyncExternalStore } from 'react';
import { hasStatus } from '../api/client.ts';
import { describeQuery } from '../cache/defineQuery.ts';
import { queryClient } from '../cache/queryClient.ts';
import { isRestored } from './restore.ts';

const cache = queryClient.getQueryCache();

/** Once after a burst of changes: the cache has one for each hook of a screen being drawn. */
function subscribe(listener: () => void): () => void {
  let isDue = false;
  return cache.subscribe(() => {
    if (isDue) return;
    isDue = true;
    setTimeout(() => {
      isDue = false;
      listener();
    });
  });
}

function useOldest(isCounted: (query: Query) => boolean): number | null {
  return useSyncExternalStore(subscribe, () => {
    const times = cache
      .findAll({ type: 'active' })
      .filter((query) => describeQuery(query)?.defined.offline?.hasFigures)
      .filter((query) => query.state.data !== undefined && isCounted(query))
      .map(({ state }) => state.dataUpdatedAt);
    return times.length > 0 ? Math.min(...times) : null;
  });
}

/** When the server gave the oldest figures on screen. Null if there are none. */
export function useFiguresTime(): number | null {
  return useOldest(() => true);
}

/** The same, of those that came from storage or whose refresh failed. */
export function useUnrefreshedTime(): number | null {
  return useOldest((query) => {
    const { error } = query.state;
    return isRestored(query) || (error !== null && !hasStatus(error, 401, 404));
  });
}
