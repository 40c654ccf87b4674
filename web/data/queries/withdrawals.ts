import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import type { Input } from '#shared/client/http';
import type { WithdrawalView } from '#shared/views';
import { api } from '../api/client.ts';
import { duringPayment } from '../api/paymentInProgress.ts';
import { newRequestId } from '../api/requestId.ts';
import { defineQuery } from '../cache/defineQuery.ts';
import { fetchAllPages } from '../cache/paging.ts';
import { refreshAccount } from '../cache/refresh.ts';
import { useData } from '../cache/useData.ts';

export type WithdrawalRequest = Omit<Input<'POST /api/withdrawals'>, 'id'>;

const STATUS_POLL_MS = 1_000;
const HOLD_POLL_MS = 15_000;

export function useWithdraw(): UseMutationResult<WithdrawalView, Error, WithdrawalRequest> {
  return useMutation({
    mutationFn: (request) =>
      duringPayment(() => api.call('POST /api/withdrawals', { ...request, id: newRequestId() })),
    onSettled: refreshAccount,
  });
}

const withdrawalQuery = defineQuery<WithdrawalView, { accepted: WithdrawalView }>({
  scope: 'account',
  key: ({ accepted }) => ['withdrawal', accepted.id],
  fetch: ({ accepted }) => api.call('GET /api/withdrawals/:id', { id: accepted.id }),
  initial: ({ accepted }) => ({ data: accepted, updatedAt: Date.now() }),
  refetchInterval: ({ state }) =>
    state.data?.status === 'pending' && (state.data.hold ? HOLD_POLL_MS : STATUS_POLL_MS),
  gcTime: 0,
});

/** The withdrawal as it now stands, read again until it is final. */
export function useWithdrawalStatus(accepted: WithdrawalView): WithdrawalView {
  return useData(withdrawalQuery, { accepted }).data ?? accepted;
}

export const heldWithdrawalsQuery = defineQuery({
  scope: 'account',
  key: ['held-withdrawals'],
  async fetch() {
    const pending = await fetchAllPages((paging) =>
      api.page('GET /api/withdrawals', { status: 'pending', ...paging }),
    );
    return pending.filter(({ hold }) => hold);
  },
  refetchInterval: ({ state }) => Boolean(state.data?.length) && HOLD_POLL_MS,
  staleTime: 0,
  offline: { hasFigures: false },
});

export function useCancelWithdrawal(): UseMutationResult<WithdrawalView, Error, string> {
  return useMutation({
    mutationFn: (id) => api.call('DELETE /api/withdrawals/:id', { id }),
    onSettled: refreshAccount,
  });
}
