// Chromium cannot reach its push service here, so a page is given a stand-in's subscription, and
// what the stand-in decrypts is handed to the real service worker through DevTools.
import type { Page } from 'playwright-core';
import type { PushMessage } from '../../api/shared/accounts/notices.ts';
import type { PushDevice } from '../../api/testing/push-service.ts';

export function subscribeAs(page: Page, { subscription }: PushDevice): Promise<unknown> {
  return page.context().addInitScript(({ endpoint, ...keys }) => {
    const NAME = 'stand-in push key';
    function current() {
      const key = localStorage.getItem(NAME);
      if (key === null) return Promise.resolve(null);
      return Promise.resolve({
        options: { applicationServerKey: new Uint8Array(key.split(',').map(Number)).buffer },
        toJSON: () => ({ endpoint, keys }),
        unsubscribe() {
          localStorage.removeItem(NAME);
          return Promise.resolve(true);
        },
      });
    }
    if (!('PushManager' in window)) return;
    Object.assign(PushManager.prototype, {
      getSubscription: current,
      subscribe({ applicationServerKey }: { applicationServerKey: Uint8Array }) {
        // As Safari does, at its strictest: a new subscription only while the tap is being handled.
        const { event } = window as { event?: Event };
        if (localStorage.getItem(NAME) === null && !(event instanceof UIEvent)) {
          return Promise.reject(new DOMException('Not from a tap', 'NotAllowedError'));
        }
        localStorage.setItem(NAME, applicationServerKey.join());
        return current();
      },
    });
  }, subscription);
}

/** What the service worker's global scope has that these tests use. */
interface WorkerScope extends EventTarget {
  registration: ServiceWorkerRegistration;
  NotificationEvent: new (type: string, init: { notification?: Notification }) => Event;
}

const workerOf = (page: Page) => page.context().serviceWorkers()[0]!;

/** Waits until the worker has shown it, since a look at the list before then can discard it. */
export async function deliver(page: Page, origin: string, message: PushMessage): Promise<void> {
  const showing = await workerOf(page).evaluateHandle(() => {
    const { registration } = self as unknown as WorkerScope;
    const done = new Promise<void>((resolve, reject) => {
      registration.showNotification = (...args) =>
        ServiceWorkerRegistration.prototype.showNotification
          .apply(registration, args)
          .then(resolve, reject);
    });
    return { done };
  });
  const devTools = await page.context().newCDPSession(page);
  const found = new Promise<string>((resolve) => {
    devTools.on('ServiceWorker.workerRegistrationUpdated', ({ registrations }) => {
      const own = registrations.find(({ scopeURL }) => scopeURL.startsWith(origin));
      if (own) resolve(own.registrationId);
    });
  });
  await devTools.send('ServiceWorker.enable');
  const data = JSON.stringify(message);
  await devTools.send('ServiceWorker.deliverPushMessage', {
    origin,
    registrationId: await found,
    data,
  });
  await showing.evaluate(({ done }) => done);
}

export function shownNotifications(page: Page) {
  return workerOf(page).evaluate(async () => {
    const shown = await (self as unknown as WorkerScope).registration.getNotifications();
    return shown.map(({ title, body }) => ({ title, body }));
  });
}

/** DevTools cannot tap a notification, so its event is made in the worker. */
export function tapNotification(page: Page): Promise<void> {
  return workerOf(page).evaluate(async () => {
    const scope = self as unknown as WorkerScope;
    const [notification] = await scope.registration.getNotifications();
    const tap = new scope.NotificationEvent('notificationclick', { notification });
    scope.dispatchEvent(Object.assign(tap, { waitUntil: () => undefined }));
  });
}
