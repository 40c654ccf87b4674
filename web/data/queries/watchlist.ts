import { useMutation } from '@tanstack/react-query';
import type { MarketView } from '#shared/views';
import { api } from '../api/client.ts';
import { defineQuery } from '../cache/defineQuery.ts';
import { queryClient } from '../cache/queryClient.ts';
import { refresh } from '../cache/refresh.ts';
import { useData } from '../cache/useData.ts';
import { openDialog } from '../dialogs.ts';
import { useAccountId } from '../session/session.ts';

export const watchlistQuery = defineQuery({
  scope: 'account',
  key: ['watchlist'],
  fetch: (_, request) => api.call('GET /api/watchlist', {}, request),
  containsMarkets: true,
  offline: { hasFigures: true, prefetch: true },
});

export interface Watch {
  isWatched: boolean;
  /** Shows at once, and is undone if it fails. A visitor is asked to log in. */
  toggle: () => void;
}

export function useWatch(market: MarketView, onError?: (error: Error) => void): Watch {
  const accountId = useAccountId();
  const queryKey = watchlistQuery.key(undefined, accountId);
  const isWatched = useData(watchlistQuery).data?.some(({ id }) => id === market.id) ?? false;

  function show(watched: boolean): void {
    queryClient.setQueryData<MarketView[]>(queryKey, (list) => {
      const others = list?.filter(({ id }) => id !== market.id);
      return others && watched ? [market, ...others] : others;
    });
  }

  const { mutate } = useMutation({
    mutationKey: queryKey,
    // Quick taps reach the server in the order they were made.
    scope: { id: `watch:${market.id}` },
    mutationFn: (watched: boolean) =>
      api.call(`${watched ? 'PUT' : 'DELETE'} /api/watchlist/:marketId`, { marketId: market.id }),
    async onMutate(watched) {
      await queryClient.cancelQueries({ queryKey });
      show(watched);
    },
    onError(error, watched) {
      show(!watched);
      onError?.(error);
    },
    onSettled() {
      if (queryClient.isMutating({ mutationKey: queryKey }) === 1) refresh(watchlistQuery);
    },
  });

  return {
    isWatched,
    toggle: () => (accountId ? mutate(!isWatched) : openDialog({ kind: 'login' })),
  };
}
