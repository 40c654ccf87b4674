import { useSyncExternalStore } from 'react';
import type { Position } from '#shared/trading';
import { createSignal } from './signal.ts';

export interface BetDialog {
  kind: 'bet';
  marketId: string;
  outcomeId: string;
  position: Position;
  amount?: string;
}

export type AppDialog =
  | { kind: 'login' | 'signup' | 'how-it-works' | 'deposit' | 'withdraw' }
  | { kind: 'wallet'; diagnostics?: boolean }
  | BetDialog;

const changed = createSignal();
let current: AppDialog | null = null;

/** Opens one of the app's dialogs in place of any that is open. */
export function openDialog(dialog: AppDialog): void {
  current = dialog;
  changed.emit();
}

export function closeDialog(): void {
  current = null;
  changed.emit();
}

export function useOpenDialog(): AppDialog | null {
  return useSyncExternalStore(changed.subscribe, () => current);
}
