import { useMutation } from '@tanstack/react-query';
import { defineQuery } from '../../data/cache/defineQuery.ts';
import { useData } from '../../data/cache/useData.ts';
import {
  isPushOn,
  prepareToSubscribe,
  PushUnavailable,
  supportsPush,
  turnPushOff,
  turnPushOn,
} from '../../data/session/push.ts';
import { useAccountId } from '../../data/session/session.ts';
import { isInsidePhantom, isInstalled, isIos } from '../../ui/browser/device.ts';
import { explainError } from '../../ui/feedback/explainError.ts';

export type PushState = 'on' | 'off' | 'denied' | 'needs_install' | 'in_wallet' | 'unsupported';

export interface Push {
  /** Undefined for the moment that the browser takes to say. */
  state: PushState | undefined;
  /** It is changing, or is not yet ready to be turned on. */
  isBusy: boolean;
  problem: string | undefined;
  turn: (isOn: boolean) => void;
}

async function stateOf(accountId: string): Promise<PushState> {
  if (!supportsPush()) {
    if (isInsidePhantom()) return 'in_wallet';
    return isIos() && isSecureContext && !isInstalled() ? 'needs_install' : 'unsupported';
  }
  if (Notification.permission === 'denied') return 'denied';
  return (await isPushOn(accountId).catch(() => false)) ? 'on' : 'off';
}

const pushStateQuery = defineQuery({
  scope: 'viewer',
  key: ['push'],
  fetch: ({ accountId }: { accountId: string }) => stateOf(accountId),
  // The permission is changed in the browser's own settings, out of the page's sight.
  staleTime: 0,
  refetchOnWindowFocus: true,
});

const subscribeQuery = defineQuery({
  scope: 'viewer',
  key: ['push', 'subscribe'],
  fetch: prepareToSubscribe,
});

function explain(error: Error): string {
  return error instanceof PushUnavailable
    ? 'This browser could not reach its push service. Some block it, as private windows do.'
    : explainError(error);
}

export function usePush(): Push {
  const accountId = useAccountId() ?? '';
  const { data: state, refetch } = useData(pushStateQuery, { accountId });
  const prepared = useData(subscribeQuery, undefined, { enabled: state === 'off' });
  const change = useMutation({
    mutationFn: (begun: Promise<void>) => begun,
    onSettled: () => refetch(),
  });

  /** After a failure to prepare, the tap tries that again. Safari may then need a second tap. */
  async function prepareAndSubscribe(): Promise<void> {
    await (await prepared.refetch({ throwOnError: true })).data?.();
  }

  return {
    state,
    isBusy: change.isPending || prepared.isLoading,
    problem: change.error ? explain(change.error) : undefined,
    turn: (isOn) =>
      change.mutate(
        isOn ? turnPushOn(accountId, prepared.data ?? prepareAndSubscribe) : turnPushOff(),
      ),
  };
}
