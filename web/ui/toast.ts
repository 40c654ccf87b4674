import { createStore } from './store.ts';

export interface ToastText {
  title: string;
  description?: string;
  durationMs?: number;
}

export interface Toast extends ToastText {
  id: number;
  kind: 'success' | 'error' | 'info';
}

export const TOAST_REGION_ID = 'toasts';

/** Give it to a dialog's `persistentElements`, so that touching a toast does not close it. */
export const toastRegion = (): Element | null => document.getElementById(TOAST_REGION_ID);

/** A new toast replaces the one before. */
export const visibleToast = createStore<Toast | null>(null);
let lastId = 0;

function showing(kind: Toast['kind']): (text: ToastText) => void {
  return (text) => visibleToast.set({ ...text, kind, id: ++lastId });
}

export const toast = {
  success: showing('success'),
  error: showing('error'),
  info: showing('info'),
  dismiss: (): void => visibleToast.set(null),
};
