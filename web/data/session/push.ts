import { api } from '../api/client.ts';
import { waitAtMost } from '../api/connection.ts';
import { leavePush, pushOwner, setPushOwner } from './pushOwner.ts';

const WORKER_TIMEOUT_MS = 15_000;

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

function unavailable(cause: unknown): never {
  throw new PushUnavailable('The browser could not subscribe', { cause });
}

/** With no subscription left to another key, which would stand in the way of a new one. */
async function pushManagerFor(key: Uint8Array): Promise<PushManager> {
  // On a first visit the worker may still be installing.
  await waitAtMost(WORKER_TIMEOUT_MS, navigator.serviceWorker.ready);
  const worker = await navigator.serviceWorker.getRegistration();
  if (!worker?.active) throw new Error('No service worker is active');

  const existing = await worker.pushManager.getSubscription();
  const itsKey = new Uint8Array(existing?.options.applicationServerKey ?? new ArrayBuffer(0));
  if (itsKey.join() !== key.join()) await existing?.unsubscribe();
  return worker.pushManager;
}

/** Subscribes, with no wait before it asks the browser, and then tells the server. */
export type Subscribe = () => Promise<void>;

/** Does all the waiting beforehand, since Safari subscribes only straight from a tap. */
export async function prepareToSubscribe(): Promise<Subscribe> {
  const applicationServerKey = bytesOf((await api.call('GET /api/push/key')).publicKey);
  const manager = await pushManagerFor(applicationServerKey).catch(unavailable);
  return async () => {
    const made = await manager
      .subscribe({ userVisibleOnly: true, applicationServerKey })
      .catch(unavailable);
    const { endpoint = '', keys: { p256dh = '', auth = '' } = {} } = made.toJSON();
    await api.call('PUT /api/push/subscription', { endpoint, p256dh, auth });
  };
}

/** Call it straight from a tap. The browser asks for permission as it subscribes. */
export async function turnPushOn(accountId: string, subscribe: Subscribe): Promise<void> {
  try {
    await subscribe();
    setPushOwner(accountId);
  } catch (error) {
    const cause = error instanceof PushUnavailable ? (error.cause as Error) : undefined;
    const wasDeclined = cause?.name === 'NotAllowedError' && Notification.permission !== 'granted';
    if (!wasDeclined) throw error;
  }
}

/** The browser's part comes first, and is enough: the server drops what no longer answers. */
export async function turnPushOff(): Promise<void> {
  await leavePush();
  await api.call('DELETE /api/push/subscription').catch(() => undefined);
}

/** The session or the browser's address may have changed since the server last heard. */
export async function renewPush(): Promise<void> {
  if (supportsPush() && Notification.permission === 'granted') await (await prepareToSubscribe())();
}
