// Whether Hunch can be reached. The browser's own opinion is only a hint: it calls a captive portal
// online, and a laptop that runs its own Hunch offline.
import { useSyncExternalStore } from 'react';
import { createSignal } from '../util/signal.ts';
import { sleep } from '../util/sleep.ts';

const PROBE_TIMEOUT_MS = 6_000;
const PROBE_INTERVAL_MS = 3_000;
/** How long a call made offline waits to hear that the connection is back. */
const RECONNECT_TIMEOUT_MS = 1_000;

export class OfflineError extends Error {
  override name = 'OfflineError';
  override message = 'You are offline.';
}

export const connectionChanged = createSignal();

let offline = false;
let isWatching = false;
let answersHeard = 0;
let probing: Promise<void> | undefined;

export const isOffline = (): boolean => offline;

export function useIsOffline(): boolean {
  return useSyncExternalStore(connectionChanged.subscribe, isOffline);
}

function setOffline(next: boolean): void {
  if (next === offline) return;
  offline = next;
  connectionChanged.emit();
}

/** Hunch answers in JSON, and never as a gateway. Anything else is a proxy's page or a portal's. */
export function isFromHunch({ status, headers }: Response): boolean {
  if (status === 502 || status === 504) return false;
  return status === 204 || /json|text\/csv/.test(headers.get('Content-Type') ?? '');
}

export function noteAnswer(): void {
  answersHeard += 1;
}

async function probe(): Promise<void> {
  const heardBefore = answersHeard;
  const signal = AbortSignal.timeout(PROBE_TIMEOUT_MS);
  try {
    setOffline(!isFromHunch(await fetch('/api/health', { signal })));
  } catch {
    // On a slow network the probe may only be queued behind calls that are getting through.
    if (!signal.aborted || answersHeard === heardBefore) setOffline(true);
  }
}

/** One failed call proves little, so a small request of its own decides. */
export async function checkConnection(): Promise<void> {
  if (isWatching) await (probing ??= probe().finally(() => (probing = undefined)));
}

/** Gives up on waiting for the work, not on the work. */
export function waitAtMost(ms: number, work: Promise<unknown>): Promise<unknown> {
  return Promise.race([work, sleep(ms)]);
}

/** Refuses what is asked offline, so that nothing waits to be sent later. */
export async function requireConnection(): Promise<void> {
  if (isOffline()) await waitAtMost(RECONNECT_TIMEOUT_MS, checkConnection());
  if (isOffline()) throw new OfflineError();
}

/** Keeps checking while offline, or while something else gives cause for doubt. */
export function watchConnection(isInDoubt: () => boolean): void {
  isWatching = true;
  const check = (): void => void checkConnection();
  const checkIfUnsure = (): void => {
    if (!document.hidden && (offline || !navigator.onLine || isInDoubt())) check();
  };
  addEventListener('online', check);
  addEventListener('offline', check);
  document.addEventListener('visibilitychange', checkIfUnsure);
  setInterval(checkIfUnsure, PROBE_INTERVAL_MS);
}
