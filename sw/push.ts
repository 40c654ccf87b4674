// Shows what the server pushes, and opens its page at a tap.
import { INBOX_PATH, type OpenRequest, type PushMessage } from '#shared/accounts/notices';

declare const self: ServiceWorkerGlobalScope;

/** A browser ends a subscription whose pushes show nothing, so even an unreadable one shows. */
const UNREADABLE: PushMessage = {
  tag: 'inbox',
  title: 'New notice',
  body: 'You have a new notice.',
  path: INBOX_PATH,
};

const STOP_DIGEST = { action: 'stop-digest', title: 'Turn off the digest' };

function read(data: PushMessageData | null): PushMessage {
  try {
    return { ...UNREADABLE, ...(data?.json() as Partial<PushMessage> | undefined) };
  } catch {
    return UNREADABLE;
  }
}

export function showPush({ data }: PushEvent): Promise<void> {
  const { tag, title, body, path, isDigest } = read(data);
  return self.registration.showNotification(title, {
    tag,
    body,
    data: path,
    ...(isDigest && { actions: [STOP_DIGEST] }),
    icon: '/icons/icon-192.png',
    badge: '/icons/badge-96.png',
  });
}

/** An open window goes there by its own router, since a reload could interrupt a payment. */
async function open(path: string): Promise<void> {
  const url = new URL(path, self.location.origin);
  const windows = await self.clients.matchAll({ type: 'window', includeUncontrolled: true });
  const window = windows.find((each) => each.url === url.href) ?? windows[0];
  if (!window) {
    await self.clients.openWindow(url);
    return;
  }
  window.postMessage({ type: 'open', path } satisfies OpenRequest);
  await window.focus();
}

function markRead(id: string): Promise<unknown> {
  return fetch('/api/notices/read', {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify({ ids: [id] }),
  });
}

/** If that fails, the settings open, where it can be done by hand. */
async function stopDigest(): Promise<void> {
  const answer = await fetch('/api/digest', { method: 'DELETE' }).catch(() => undefined);
  if (!answer?.ok) await open('/settings/notices');
}

export function followTap({ notification, action }: NotificationEvent): Promise<unknown> {
  notification.close();
  if (action === STOP_DIGEST.action) return stopDigest();
  return Promise.allSettled([open(String(notification.data)), markRead(notification.tag)]);
}
