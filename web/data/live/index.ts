import { useEffect, useSyncExternalStore } from 'react';
import { queryClient } from '../queryClient.ts';
import { LiveUpdates } from './liveUpdates.ts';
import type { ConnectionStatus } from './socket.ts';

export type { ConnectionStatus };

const live = new LiveUpdates(queryClient, { url: `${location.origin.replace('http', 'ws')}/ws` });

export function startLiveUpdates(): void {
  live.followAccount();
  window.addEventListener('online', () => live.socket.check());
  document.addEventListener('visibilitychange', () => {
    if (!document.hidden) live.socket.check();
  });
}

/** Follows a market's book and trades. Prices and status reach every cached market without it. */
export function useLiveMarket(marketId: string | undefined): void {
  useEffect(() => (marketId ? live.subscriptions.hold(marketId) : undefined), [marketId]);
}

export function useConnectionStatus(): ConnectionStatus {
  return useSyncExternalStore(live.statusChanged.subscribe, () => live.socket.status);
}
