// The one write that waits for a connection. Until the server has heard it, the cookie still works.
import { ApiError } from '#shared/client';
import { sleep } from '../sleep.ts';
import { stored } from '../storage.ts';
import { reach } from './reach.ts';

const KEY = 'hunch:sign-out-owed';
const RETRY_MS = 3_000;

/** For where localStorage is blocked. */
let isOwedByThisTab = false;
let sending: Promise<void> | undefined;

export const isSignOutOwed = (): boolean => isOwedByThisTab || stored.get(KEY) !== null;

export function oweSignOut(): void {
  isOwedByThisTab = !stored.set(KEY, 'yes');
}

async function send(): Promise<void> {
  const signal = AbortSignal.timeout(10_000);
  const response = await reach('/api/auth/logout', { method: 'POST', keepalive: true, signal });
  if (!response.ok) throw new ApiError(response, await response.text());
  isOwedByThisTab = false;
  stored.remove(KEY);
}

/** Ends the server's session if that is still owed, and throws if it cannot. */
export async function settleSignOut(): Promise<void> {
  if (isSignOutOwed()) await (sending ??= send().finally(() => (sending = undefined)));
}

/** Tries for as long as it takes. */
export async function whenSignOutSettled(): Promise<void> {
  while (isSignOutOwed()) {
    await settleSignOut().catch(() => sleep(RETRY_MS));
  }
}
