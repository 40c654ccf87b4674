import { useSyncExternalStore } from 'react';
import type { Position } from '#shared/markets/trading';
import { createSignal } from './util/signal.ts';

export interface BetDialog {
  kind: 'bet';
  marketId: string;
  outcomeId: string;
  position: Position;
  amount?: string;
}

export interface AuthDialog {
  kind: 'login' | 'signup';
  /** What signing in interrupted: a path to go back to, or a dialog to go on with. */
  next?: string | AppDialog;
}

export type DepositMethod = 'wallet' | 'address' | 'card';

export interface DepositRequest {
  kind: 'deposit';
  /** The dollars that are needed, as a decimal. */
  amount?: string;
  /** By default, what works best on this device. */
  method?: DepositMethod;
  /** Takes the place of closing once money has become cash, which may be less than was needed. */
  onArrival?: () => void;
}

export type AppDialog =
  | AuthDialog
  | { kind: 'how-it-works' | 'install' | 'passkey' | 'withdraw' }
  | DepositRequest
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
