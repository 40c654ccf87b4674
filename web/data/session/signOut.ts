// The one write that waits for a connection. Until the server has heard it, the cookie still works.
import { ApiError } from '#shared/client/http';
import { sleep } from '../util/sleep.ts';
import { stored } from '../util/storage.ts';
import { apiFetch } from '../api/apiFetch.ts';

const KEY = 'hunch:sign-out-owed';
const RETRY_MS = 3_000;

/** For where localStorage is blocked. */
let isPendingInThisTab = false;
let sending: Promise<void> | undefined;

export const isSignOutPending = (): boolean => isPendingInThisTab || stored.get(KEY) !== null;

export function queueSignOut(): void {
  isPendingInThisTab = !stored.set(KEY, 'yes');
}

async function send(): Promise<void> {
  const signal = AbortSignal.timeout(10_000);
  const response = await apiFetch('/api/auth/logout', { method: 'POST', keepalive: true, signal });
  if (!response.ok) throw new ApiError(response, await response.text());
  isPendingInThisTab = false;
  stored.remove(KEY);
}

/** Ends the server's session if a sign-out is pending, and throws if it cannot. */
export async function flushSignOut(): Promise<void> {
  if (isSignOutPending()) await (sending ??= send().finally(() => (sending = undefined)));
}

/** Tries for as long as it takes. */
export async function whenSignOutSent(): Promise<void> {
  while (isSignOutPending()) {
    await flushSignOut().catch(() => sleep(RETRY_MS));
  }
}
