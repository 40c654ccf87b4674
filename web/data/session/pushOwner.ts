// Which account asked for this browser's push subscription. Every page loads this; few need push.ts.
import { noop } from '@tanstack/react-query';
import { stored } from '../util/storage.ts';
import type { AccountId } from './account.ts';

const KEY = 'hunch:push';

export const pushOwner = (): AccountId => stored.get(KEY);

export function setPushOwner(accountId: string): void {
  stored.set(KEY, accountId);
}

async function unsubscribe(): Promise<void> {
  const worker = await navigator.serviceWorker.getRegistration();
  await (await worker?.pushManager.getSubscription())?.unsubscribe();
  for (const shown of (await worker?.getNotifications()) ?? []) shown.close();
}

/** Ends the subscription and clears what it has shown. It needs no connection. */
export async function leavePush(): Promise<void> {
  stored.remove(KEY);
  // Where there is no push, there is nothing to end.
  await unsubscribe().catch(noop);
}
