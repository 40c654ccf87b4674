import { QueryClient, type Query } from '@tanstack/react-query';

export const queryClient = new QueryClient({
  defaultOptions: {
    // Live updates keep the data fresh, and refetch it after any gap.
    queries: {
      staleTime: Infinity,
      gcTime: 5 * 60_000,
      retry: false,
      refetchOnWindowFocus: false,
      // Offline, a read fails at once and its screen says why. By default it would wait unseen.
      networkMode: 'always',
    },
    // By default a write made offline would wait, and be sent later at another price. Nor is a
    // finished write kept, as it may hold a password.
    mutations: { networkMode: 'always', retry: false, gcTime: 0 },
  },
});

/** Calls back whenever a query gets data: from its fetch, or else from a patch or from storage. */
export function onQueryData(listener: (query: Query, isFetched: boolean) => void): () => void {
  return queryClient.getQueryCache().subscribe((event) => {
    if (event.type !== 'updated' || event.action.type !== 'success') return;
    listener(event.query as Query, !event.action.manual);
  });
}
