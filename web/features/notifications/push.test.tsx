import { expect, onTestFinished, test, vi } from 'vitest';
import {
  answer,
  aUser,
  callsTo,
  refusal,
  renderUi,
  screen,
  waitFor,
} from '../../testing/render.tsx';
import { PushInvite } from './push.tsx';

const SUBSCRIPTION = { endpoint: 'https://web.push.apple.com/a', keys: { p256dh: 'a', auth: 'b' } };

/** A browser whose user gives this answer when asked for permission. */
function browserWithPush(choice: NotificationPermission) {
  const notification = { permission: 'default' };
  const subscribe = vi.fn(() => {
    notification.permission = choice;
    return choice === 'granted'
      ? Promise.resolve({ toJSON: () => SUBSCRIPTION })
      : Promise.reject(new DOMException('Declined', 'NotAllowedError'));
  });
  const worker = {
    active: {},
    pushManager: { subscribe, getSubscription: () => Promise.resolve(null) },
  };
  const value = { ready: Promise.resolve(worker), getRegistration: () => Promise.resolve(worker) };
  Object.defineProperty(navigator, 'serviceWorker', { value, configurable: true });
  onTestFinished(() => void Reflect.deleteProperty(navigator, 'serviceWorker'));
  vi.stubGlobal('PushManager', {});
  vi.stubGlobal('Notification', notification);
  answer({ 'GET /api/push/key': { publicKey: 'AQID' }, 'PUT /api/push/subscription': null });
  return subscribe;
}

async function readyToTap() {
  await waitFor(() => expect(callsTo('GET /api/push/key')).not.toEqual([]));
  const button = await waitFor(() => {
    const found = screen.getByRole<HTMLButtonElement>('button', { name: 'Turn on' });
    expect(found.disabled).toBe(false);
    return found;
  });
  return () => button.click();
}

test('the browser is asked to subscribe within the tap itself', async () => {
  const subscribe = browserWithPush('granted');
  renderUi(<PushInvite />, { as: aUser() });
  (await readyToTap())();
  expect(subscribe).toHaveBeenCalledOnce();
  await expect.poll(() => callsTo('PUT /api/push/subscription')).toMatchObject([SUBSCRIPTION.keys]);
});

test('a question that is dismissed is no error, and can be asked again', async () => {
  const subscribe = browserWithPush('default');
  renderUi(<PushInvite />, { as: aUser() });
  (await readyToTap())();
  await new Promise((resolve) => setTimeout(resolve));
  (await readyToTap())();
  expect(subscribe).toHaveBeenCalledTimes(2);
  expect(document.body.textContent).not.toContain('could not');
});

test('a key that could not be read beforehand is read at the tap', async () => {
  browserWithPush('granted');
  answer({ 'GET /api/push/key': refusal('internal', 'Something went wrong') });
  renderUi(<PushInvite />, { as: aUser() });
  const tap = await readyToTap();
  answer({ 'GET /api/push/key': { publicKey: 'AQID' } });
  tap();
  await expect.poll(() => callsTo('PUT /api/push/subscription')).toHaveLength(1);
});
