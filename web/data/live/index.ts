import { useEffect, useSyncExternalStore } from 'react';
import { connectionChanged, isOffline } from '../api/connection.ts';
import { rememberedUser } from '../session/rememberedUser.ts';
import { whenSignOutSent } from '../session/signOut.ts';
import { LiveUpdates } from './liveUpdates.ts';

/** The handshake must not carry a session that its owner has left. */
async function url(): Promise<string> {
  await whenSignOutSent();
  return `${location.origin.replace('http', 'ws')}/ws`;
}

const live = new LiveUpdates({ url });

export const isReconnecting = (): boolean => live.socket.status === 'reconnecting';

export function startLiveUpdates(): void {
  // A remembered account is known at once, and connects then.
  live.followAccount({ early: !rememberedUser() });
  connectionChanged.subscribe(() => {
    if (!isOffline()) live.socket.check();
  });
  window.addEventListener('online', () => live.socket.check());
  document.addEventListener('visibilitychange', () => {
    if (!document.hidden) live.socket.check();
  });
}

/** Follows a market's book and trades. Prices and status reach every cached market without it. */
export function useLiveMarket(marketId: string | undefined): void {
  useEffect(() => (marketId ? live.subscriptions.hold(marketId) : undefined), [marketId]);
}

export function useIsReconnecting(): boolean {
  return useSyncExternalStore(live.statusChanged.subscribe, isReconnecting);
}
