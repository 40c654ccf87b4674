// The site's settings and the categories, kept in localStorage so that the first paint has them.
import { createSyncStoragePersister } from '@tanstack/query-sync-storage-persister';
import { noop, type Query, type QueryClient } from '@tanstack/react-query';
import {
  persistQueryClientRestore,
  persistQueryClientSave,
} from '@tanstack/react-query-persist-client';
import { refresh } from '../refresh.ts';
import { stored } from '../storage.ts';
import { FIRST_PAINT_KEYS, isUnder } from './policy.ts';
import { CACHE_VERSION, MAX_AGE_MS } from './version.ts';

export function keepFirstPaintQueries(queryClient: QueryClient): void {
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- The storage is synchronous.
  const persister = createSyncStoragePersister({
    key: 'hunch:first-paint',
    storage: { getItem: stored.get, setItem: stored.set, removeItem: stored.remove },
    throttleTime: 0,
  });
  const options = { queryClient, persister, buster: CACHE_VERSION };
  const isKept = ({ queryKey }: Query): boolean => isUnder(queryKey, ...FIRST_PAINT_KEYS);
  const dehydrateOptions = {
    // By default a query whose refresh failed would be dropped, and a paused write kept.
    shouldDehydrateQuery: (query: Query) => isKept(query) && query.state.data !== undefined,
    shouldDehydrateMutation: () => false,
  };

  for (const key of FIRST_PAINT_KEYS) queryClient.setQueryDefaults(key, { gcTime: Infinity });
  persistQueryClientRestore({ ...options, maxAge: MAX_AGE_MS }).then(
    () => refresh(queryClient, ...FIRST_PAINT_KEYS),
    noop,
  );
  queryClient.getQueryCache().subscribe((event) => {
    if (event.type !== 'updated' || event.action.type !== 'success') return;
    if (isKept(event.query as Query)) void persistQueryClientSave({ ...options, dehydrateOptions });
  });
}
