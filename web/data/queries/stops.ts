import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import type { Input } from '#shared/client/http';
import { MAX_OPEN_STOPS } from '#shared/markets/stops';
import type { StopView } from '#shared/views';
import { api, hasStatus } from '../api/client.ts';
import { newRequestId } from '../api/requestId.ts';
import { defineQuery } from '../cache/defineQuery.ts';
import { refresh } from '../cache/refresh.ts';
import type { AccountId } from '../session/account.ts';
import { useAccountId } from '../session/session.ts';

export type StopTerms = Omit<Input<'POST /api/stops'>, 'id'>;

export const openStopsQuery = defineQuery({
  scope: 'account',
  key: ['open-stops'],
  fetch: () => api.call('GET /api/stops', { status: 'open', limit: MAX_OPEN_STOPS }),
  offline: { hasFigures: true, prefetch: true },
  live: { stop: 'refresh' },
});

/** The last stop that was sent and may or may not have been set. */
let unanswered: { intent: string; id: string } | undefined;

async function sendStop(accountId: AccountId, terms: StopTerms): Promise<StopView> {
  const intent = JSON.stringify([accountId, terms]);
  if (unanswered?.intent !== intent) unanswered = { intent, id: newRequestId() };
  try {
    const stop = await api.call('POST /api/stops', { ...terms, id: unanswered.id });
    unanswered = undefined;
    return stop;
  } catch (error) {
    // A refusal is stored under its id, so the next try needs another.
    if (hasStatus(error, 403, 409)) unanswered = undefined;
    throw error;
  }
}

/** Takes no id: trying again after a lost answer reuses the first one by itself. */
export function useSetStop(): UseMutationResult<StopView, Error, StopTerms> {
  const accountId = useAccountId();
  return useMutation({
    mutationFn: (terms) => sendStop(accountId, terms),
    onSettled: () => refresh(openStopsQuery),
  });
}

/** Takes the stop's id. */
export function useCancelStop(): UseMutationResult<StopView, Error, string> {
  return useMutation({
    mutationFn: (id) => api.call('DELETE /api/stops/:id', { id }),
    onSuccess: () => refresh(openStopsQuery),
  });
}
