// Learns of a new release, with or without a service worker, and moves this tab to it.
import { noop } from '@tanstack/react-query';
import type { Workbox } from 'workbox-window';
import { connectionChanged, isOffline } from '../../data/api/connection.ts';
import { createStore } from '../../ui/hooks/store.ts';
import { whenIdle } from './busy.ts';

const CHECK_INTERVAL_MS = 60 * 60_000;
/** Longer than a worker takes to activate, in case it never says that it has. */
const HANDOVER_MS = 5_000;

export const isReleaseWaiting = createStore(false);

let worker: { workbox: Workbox; registration: ServiceWorkerRegistration } | undefined;

/** The page names its script by a hash, so another release's page does not name this one's. */
export function thisRelease(): string | null | undefined {
  return document.querySelector('script[type="module"][src]')?.getAttribute('src');
}

export async function isThisTabOutdated(): Promise<boolean> {
  const script = thisRelease();
  // The query takes the request past the service worker.
  const response = await fetch('/index.html?latest', { cache: 'no-store' });
  const page = await response.text();
  const isHunch = response.ok && page.includes('<div id="root">');
  return isHunch && typeof script === 'string' && !page.includes(script);
}

async function checkForRelease(): Promise<void> {
  if (document.hidden || isOffline()) return;
  if (worker) await worker.workbox.update();
  else if (await isThisTabOutdated()) isReleaseWaiting.set(true);
}

async function register(): Promise<void> {
  // Phantom's browser and pages on plain http have none.
  if (!('serviceWorker' in navigator)) return;
  const workbox = new (await import('workbox-window')).Workbox('/sw.js');
  let wasControlled = navigator.serviceWorker.controller !== null;
  workbox.addEventListener('waiting', () => isReleaseWaiting.set(true));
  workbox.addEventListener('controlling', () => {
    // Another tab took the release. This one may be in the middle of something.
    if (wasControlled) isReleaseWaiting.set(true);
    wasControlled = true;
  });
  const registration = await workbox.register();
  if (!registration) return;
  worker = { workbox, registration };
  // A page that was loading just as the worker took charge is left out, as after a hard reload.
  if (!navigator.serviceWorker.controller) registration.active?.postMessage({ type: 'CLAIM' });
}

export async function watchForReleases(): Promise<void> {
  await register().catch(noop);
  const check = (): void => void checkForRelease().catch(noop);
  document.addEventListener('visibilitychange', check);
  // A release restarts the server.
  connectionChanged.subscribe(check);
  setInterval(check, CHECK_INTERVAL_MS);
}

/** Reloads into the new release, but never in the middle of a bet. */
export async function takeRelease(): Promise<void> {
  await whenIdle();
  if (worker?.registration.waiting) {
    const { workbox } = worker;
    await new Promise((resolve) => {
      workbox.addEventListener('controlling', resolve);
      setTimeout(resolve, HANDOVER_MS);
      workbox.messageSkipWaiting();
    });
    await whenIdle();
  }
  location.reload();
}
