import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import type { Input } from '#shared/client/http';
import type { WithdrawalView } from '#shared/views';
import { api, hasStatus } from '../api/client.ts';
import { duringPayment } from '../api/paymentInProgress.ts';
import { newRequestId } from '../api/requestId.ts';
import { defineQuery } from '../cache/defineQuery.ts';
import { fetchAllPages } from '../cache/paging.ts';
import { refreshAccount } from '../cache/refresh.ts';
import { useData } from '../cache/useData.ts';

export type WithdrawalRequest = Omit<Input<'POST /api/withdrawals'>, 'id'>;
type Intent = Pick<WithdrawalRequest, 'walletAddress' | 'amount'>;

const STATUS_POLL_MS = 1_000;
const HOLD_POLL_MS = 15_000;

/** The ids of withdrawals that were sent and may or may not have been accepted. */
const unanswered = new Map<string, string>();
const intentOf = ({ walletAddress, amount }: Intent): string => `${walletAddress} ${amount}`;

/** If so, it may already have taken the cash, and asking again is how to find out. */
export const isUnanswered = (intent: Intent): boolean => unanswered.has(intentOf(intent));

async function withdraw(request: WithdrawalRequest): Promise<WithdrawalView> {
  const intent = intentOf(request);
  const earlier = unanswered.get(intent);
  const id = earlier ?? newRequestId();
  unanswered.set(intent, id);
  try {
    const withdrawal = await api.call('POST /api/withdrawals', { ...request, id });
    unanswered.delete(intent);
    return withdrawal;
  } catch (error) {
    // A wrong password tells nothing of an earlier try.
    if (hasStatus(error, 409) || (!earlier && hasStatus(error, 400, 403)))
      unanswered.delete(intent);
    throw error;
  }
}

/** Takes no id: trying again after a lost answer reuses the first one, and so pays once. */
export function useWithdraw(): UseMutationResult<WithdrawalView, Error, WithdrawalRequest> {
  return useMutation({
    mutationFn: (request) => duringPayment(() => withdraw(request)),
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
});

export function useCancelWithdrawal(): UseMutationResult<WithdrawalView, Error, string> {
  return useMutation({
    mutationFn: (id) => api.call('DELETE /api/withdrawals/:id', { id }),
    onSettled: refreshAccount,
  });
}
