// Keeps the `firstPaint` queries in localStorage, which can be read before anything is drawn.
import { createSyncStoragePersister } from '@tanstack/query-sync-storage-persister';
import { noop, type Query } from '@tanstack/react-query';
import {
  persistQueryClientRestore,
  persistQueryClientSave,
} from '@tanstack/react-query-persist-client';
import { describeQuery } from '../cache/defineQuery.ts';
import { onQueryData, queryClient } from '../cache/queryClient.ts';
import { refreshQuery } from '../cache/refresh.ts';
import { stored } from '../util/storage.ts';
import { CACHE_VERSION, MAX_AGE_MS } from './version.ts';

export function keepFirstPaintQueries(): void {
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- The storage is synchronous.
  const persister = createSyncStoragePersister({
    key: 'hunch:first-paint',
    storage: { getItem: stored.get, setItem: stored.set, removeItem: stored.remove },
    throttleTime: 0,
  });
  const options = { queryClient, persister, buster: CACHE_VERSION };
  /** These stay stored, even if this visit never loads the module that declares them. */
  const restored = new Set<string>();
  const isKept = (query: Query): boolean =>
    describeQuery(query)?.defined.offline?.firstPaint ?? restored.has(query.queryHash);
  const dehydrateOptions = {
    // By default a query whose refresh failed would be dropped, and a paused write kept.
    shouldDehydrateQuery: (query: Query) => isKept(query) && query.state.data !== undefined,
    shouldDehydrateMutation: () => false,
  };

  async function restore(): Promise<void> {
    const hydrateOptions = { defaultOptions: { queries: { gcTime: Infinity } } };
    await persistQueryClientRestore({ ...options, hydrateOptions, maxAge: MAX_AGE_MS });
    for (const { queryHash } of (await persister.restoreClient())?.clientState.queries ?? []) {
      restored.add(queryHash);
      const query = queryClient.getQueryCache().get(queryHash);
      if (query) refreshQuery(query);
    }
  }

  restore().catch(noop);
  onQueryData((query) => {
    if (isKept(query)) void persistQueryClientSave({ ...options, dehydrateOptions });
  });
}
