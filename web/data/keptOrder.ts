// The order that a trader left in order to pay in. It is stored, since money can take days to land.
import { useSyncExternalStore } from 'react';
import type { Time } from '#shared/time';
import type { UnpaidOrder } from './dialogs.ts';
import { createSignal } from './util/signal.ts';
import { stored } from './util/storage.ts';

interface KeptOrder extends UnpaidOrder {
  /** By the server's clock. */
  keptAt: Time;
}

const KEY = 'hunch:kept-order';
const changed = createSignal();

export const readKeptOrder = (): KeptOrder | null => stored.getJson(KEY) as KeptOrder | null;

export function keepOrder(order: KeptOrder): void {
  stored.set(KEY, JSON.stringify(order));
  changed.emit();
}

export function forgetKeptOrder(): void {
  stored.remove(KEY);
  changed.emit();
}

export function useHasKeptOrder(): boolean {
  return useSyncExternalStore(changed.subscribe, () => readKeptOrder() !== null);
}
