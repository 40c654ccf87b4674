import { useSyncExternalStore } from 'react';
import { createSignal } from '../util/signal.ts';

const changed = createSignal();
let running = 0;

/** True while this tab is moving money. The page must not be reloaded for an update then. */
export const isPaymentInProgress = (): boolean => running > 0;

export function usePaymentInProgress(): boolean {
  return useSyncExternalStore(changed.subscribe, isPaymentInProgress);
}

export async function duringPayment<T>(work: () => Promise<T>): Promise<T> {
  running += 1;
  changed.emit();
  try {
    return await work();
  } finally {
    running -= 1;
    changed.emit();
  }
}
