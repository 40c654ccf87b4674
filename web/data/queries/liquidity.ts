import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import type { Input } from '#shared/client/http';
import type { PoolView } from '#shared/views';
import { api } from '../api/client.ts';
import { newRequestId } from '../api/requestId.ts';
import { defineQuery } from '../cache/defineQuery.ts';
import { refresh, refreshAfterTrade } from '../cache/refresh.ts';
import { poolsQuery } from './creation.ts';
import { marketQuery } from './markets.ts';
import { WHEN_MONEY_MOVES } from './portfolio.ts';
import { siteQuery } from './site.ts';

type Addition = Omit<Input<'POST /api/markets/:marketId/liquidity'>, 'id' | 'marketId'>;

/** The account's provision in one market. */
export const provisionQuery = defineQuery({
  scope: 'account',
  key: ({ marketId }: { marketId: string }) => ['provision', marketId],
  fetch: (params, request) => api.call('GET /api/markets/:marketId/liquidity', params, request),
  hasStakeIn: ({ provision }, marketId) => provision?.id === marketId,
  offline: { hasFigures: true },
  live: {
    ...WHEN_MONEY_MOVES,
    odds_update({ marketId }, { data, refresh }) {
      if (data?.provision?.id === marketId) refresh();
    },
  },
});

function storeProvision(provision: PoolView): void {
  const marketId = provision.id;
  provisionQuery.setData({ marketId }, { provision });
  refresh(marketQuery, { marketId });
  refresh(poolsQuery);
  refreshAfterTrade(marketId);
}

export function useAddLiquidity(marketId: string): UseMutationResult<PoolView, Error, Addition> {
  return useMutation({
    mutationFn: (addition) =>
      api.call('POST /api/markets/:marketId/liquidity', {
        id: newRequestId(),
        marketId,
        ...addition,
      }),
    onSuccess: storeProvision,
  });
}

/** Takes the fraction. */
export function useWithdrawLiquidity(marketId: string): UseMutationResult<PoolView, Error, string> {
  return useMutation({
    mutationFn: (fraction) =>
      api.call('POST /api/markets/:marketId/liquidity/withdrawal', {
        id: newRequestId(),
        marketId,
        fraction,
      }),
    onSuccess: storeProvision,
  });
}

export function useSetFeeRate(): UseMutationResult<
  unknown,
  Error,
  Input<'PUT /api/operator/fees'>
> {
  return useMutation({
    mutationFn: (fees) => api.call('PUT /api/operator/fees', fees),
    onSuccess: () => refresh(siteQuery),
  });
}
