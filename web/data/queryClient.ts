import { QueryClient } from '@tanstack/react-query';

export function createQueryClient(): QueryClient {
  return new QueryClient({
    defaultOptions: {
      // Live updates keep the data fresh, and refetch it after any gap.
      queries: {
        staleTime: Infinity,
        gcTime: 5 * 60_000,
        retry: false,
        refetchOnWindowFocus: false,
      },
      // By default a write made offline would wait, and be sent later at another price. Nor is a
      // finished write kept, as it may hold a password.
      mutations: { networkMode: 'always', retry: false, gcTime: 0 },
    },
  });
}

export const queryClient = createQueryClient();
