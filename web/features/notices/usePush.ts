import { useMutation, useQuery } from '@tanstack/react-query';
import { keys } from '../../data/keys.ts';
import {
  isPushOn,
  PushUnavailable,
  supportsPush,
  turnPushOff,
  turnPushOn,
} from '../../data/push.ts';
import { useAccountId } from '../../data/session.ts';
import { isInsidePhantom, isInstalled, isIos } from '../../ui/device.ts';
import { explainError } from '../../ui/explainError.ts';

export type PushState = 'on' | 'off' | 'denied' | 'needs_install' | 'in_wallet' | 'unsupported';

export interface Push {
  /** Undefined for the moment that the browser takes to say. */
  state: PushState | undefined;
  isChanging: boolean;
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

function explain(error: Error): string {
  return error instanceof PushUnavailable
    ? 'This browser could not reach its push service. Some block it, as private windows do.'
    : explainError(error);
}

export function usePush(): Push {
  const accountId = useAccountId() ?? '';
  const { data: state, refetch } = useQuery({
    queryKey: [...keys.account(accountId).all, 'push'],
    queryFn: () => stateOf(accountId),
    // The permission is changed in the browser's own settings, out of the page's sight.
    staleTime: 0,
    refetchOnWindowFocus: true,
  });
  const change = useMutation({
    mutationFn: (begun: Promise<void>) => begun,
    onSettled: () => refetch(),
  });
  return {
    state,
    isChanging: change.isPending,
    problem: change.error ? explain(change.error) : undefined,
    turn: (isOn) => change.mutate(isOn ? turnPushOn(accountId) : turnPushOff()),
  };
}
