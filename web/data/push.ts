import { api } from './api.ts';
import { waitAtMost } from './offline/connection.ts';
import { leavePush, pushOwner, setPushOwner } from './pushOwner.ts';

const WORKER_PATIENCE_MS = 15_000;

/** The browser's own part failed, as it does where its push service is blocked or away. */
export class PushUnavailable extends Error {}

export const supportsPush = (): boolean =>
  'serviceWorker' in navigator && 'PushManager' in window && 'Notification' in window;

async function subscription(): Promise<PushSubscription | null | undefined> {
  return (await navigator.serviceWorker.getRegistration())?.pushManager.getSubscription();
}

export async function isPushOn(accountId: string): Promise<boolean> {
  const isWanted = pushOwner() === accountId && Notification.permission === 'granted';
  return isWanted && Boolean(await subscription());
}

function bytesOf(base64url: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64url.replaceAll('-', '+').replaceAll('_', '/'));
  return Uint8Array.from(text, (character) => character.charCodeAt(0));
}

async function subscribeWith(key: Uint8Array<ArrayBuffer>): Promise<PushSubscriptionJSON> {
  // On a first visit the worker may still be installing.
  await waitAtMost(WORKER_PATIENCE_MS, navigator.serviceWorker.ready);
  const worker = await navigator.serviceWorker.getRegistration();
  if (!worker?.active) throw new Error('No service worker is active');

  const existing = await worker.pushManager.getSubscription();
  const itsKey = new Uint8Array(existing?.options.applicationServerKey ?? new ArrayBuffer(0));
  if (itsKey.join() !== key.join()) await existing?.unsubscribe();
  const options = { userVisibleOnly: true, applicationServerKey: key };
  return (await worker.pushManager.subscribe(options)).toJSON();
}

async function subscribe(): Promise<void> {
  const { publicKey } = await api.call('GET /api/push/key');
  const { endpoint = '', keys } = await subscribeWith(bytesOf(publicKey)).catch(
    (cause: unknown) => {
      throw new PushUnavailable('The browser could not subscribe', { cause });
    },
  );
  const { p256dh = '', auth = '' } = keys ?? {};
  await api.call('PUT /api/push/subscription', { endpoint, p256dh, auth });
}

/** Call it straight from a tap, or Safari refuses to ask. */
export async function turnPushOn(accountId: string): Promise<void> {
  if ((await Notification.requestPermission()) !== 'granted') return;
  await subscribe();
  setPushOwner(accountId);
}

/** The browser's part comes first, and is enough: the server drops what no longer answers. */
export async function turnPushOff(): Promise<void> {
  await leavePush();
  await api.call('DELETE /api/push/subscription').catch(() => undefined);
}

/** The session or the browser's address may have changed since the server last heard. */
export async function renewPush(): Promise<void> {
  if (supportsPush() && Notification.permission === 'granted') await subscribe();
}
