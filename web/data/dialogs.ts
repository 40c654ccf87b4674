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

/** A buy that waits for an account, or for cash. */
export interface UnpaidOrder {
  /** Such as "your $10 bet on Yes". */
  summary: string;
  /** Its market's page, with the ticket filled in. */
  path: string;
  /** If it began in the bet dialog. */
  dialog?: BetDialog;
}

export interface AuthDialog {
  kind: 'login' | 'signup';
  /** What signing in interrupted: a path to go back to, or a dialog to go on with. */
  next?: string | AppDialog;
  /** Takes the place of `next` for a new account. */
  afterSignUp?: AppDialog;
  order?: UnpaidOrder;
}

export type DepositMethod = 'wallet' | 'address' | 'card';

export interface DepositRequest {
  kind: 'deposit';
  /** The dollars that are needed, as a decimal. */
  amount?: string;
  /** By default, what works best on this device. */
  method?: DepositMethod;
  /** What the money is for. The trader returns to it when any has landed. */
  order?: UnpaidOrder;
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
