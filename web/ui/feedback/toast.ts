import { createToaster } from '@chakra-ui/react';

export interface ToastText {
  title: string;
  description?: string;
  durationMs?: number;
}

export type ToastType = 'success' | 'error' | 'info';

const DEFAULT_DURATION_MS = 5_000;

export const toaster = createToaster({ placement: 'bottom-end', offsets: '1.5rem', gap: 0 });

// The toaster renders at once, which React forbids inside an effect. Hence each microtask.

/** A new toast replaces the one before. With `max: 1`, it would wait for it instead. */
function show(type: ToastType, { durationMs = DEFAULT_DURATION_MS, ...text }: ToastText): void {
  queueMicrotask(() => {
    toaster.remove();
    toaster.create({ ...text, type, duration: durationMs });
  });
}

export const toast = {
  success: (text: ToastText): void => show('success', text),
  error: (text: ToastText): void => show('error', text),
  info: (text: ToastText): void => show('info', text),
  /** Takes the toast away. Given a type, it leaves a toast of any other. */
  dismiss(type?: ToastType): void {
    queueMicrotask(() => {
      if (!type || toaster.getVisibleToasts()[0]?.type === type) toaster.remove();
    });
  },
};
