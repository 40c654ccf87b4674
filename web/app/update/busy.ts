import { useIsMutating } from '@tanstack/react-query';
import { isPaymentInProgress, usePaymentInProgress } from '../../data/api/paymentInProgress.ts';
import { queryClient } from '../../data/cache/queryClient.ts';
import { useOpenDialog } from '../../data/dialogs.ts';
import { sleep } from '../../data/util/sleep.ts';

const POLL_MS = 200;

/** On screen, not merely asked for: a dialog whose own chunk is gone never opens. */
export const isDialogShown = (): boolean =>
  document.querySelector('[role="dialog"][data-state="open"]') !== null;

/** Resolves once no dialog is open, no payment is under way and no order awaits its answer. */
export async function whenIdle(): Promise<void> {
  while (isDialogShown() || isPaymentInProgress() || queryClient.isMutating() > 0)
    await sleep(POLL_MS);
}

/** Whether a reload now would cut into a bet, or into anything else that a dialog holds. */
export function useIsBusy(): boolean {
  const isPaying = usePaymentInProgress();
  const isWriting = useIsMutating() > 0;
  return useOpenDialog() !== null || isPaying || isWriting;
}
