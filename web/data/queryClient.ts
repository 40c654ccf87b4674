import { QueryClient, type UseQueryOptions } from '@tanstack/react-query';

/** What a hook reads, set apart so that it can also be fetched ahead. */
export type QueryOf<Data> = Pick<UseQueryOptions<Data>, 'queryKey' | 'queryFn' | 'staleTime'>;

/** For what no first paint needs: it is read only once it has been fetched ahead, or was stored. */
export const ONCE_FETCHED_AHEAD = {
  enabled: ({ state }: { state: { data: unknown } }): boolean => state.data !== undefined,
};

export function createQueryClient(): QueryClient {
  return new QueryClient({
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
}

export const queryClient = createQueryClient();
