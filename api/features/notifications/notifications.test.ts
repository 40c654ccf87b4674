import { expect, test } from 'vitest';
import { generateVAPIDKeys } from 'web-push';
import { MAX_NOTICES_PER_KIND, MAX_PUSH_DEVICES } from '../../shared/accounts/notices.ts';
import { HOUR, MINUTE } from '../../shared/time.ts';
import { refusal, useHunch, type Trader } from '../../testing/hunch.ts';
import { noticesOf } from '../../testing/inbox.ts';
import { Listener } from '../../testing/listener.ts';
import { usePushService } from '../../testing/push-service.ts';
import { notify, type NewNotice } from './inbox/notify.ts';
import { PUSH_JOB } from './push/job.ts';
import { isPushService } from './push/services.ts';
import { deviceRows, noticeRows, type NoticeRow } from './tables.ts';

const { fetchPush, newDevice, strays } = usePushService();
const hunch = useHunch({ fetchPush });

function news({ user }: Trader, key: string, fields: Partial<NewNotice> = {}): NewNotice {
  return { accountId: user.id, kind: 'fill', key, title: key, body: 'Body.', path: '/', ...fields };
}

async function subscribe(trader: Trader) {
  const device = newDevice((await trader.call('GET /api/push/key')).publicKey);
  await trader.call('PUT /api/push/subscription', device.subscription);
  return device;
}

/** Waits until every push that is due has been tried. */
async function pushed() {
  const { db, now, wake } = hunch.deps;
  const isTried = ({ pushAt = 0, pushRound }: NoticeRow) => pushAt > now() && !pushRound;
  await expect
    .poll(async () => {
      wake(PUSH_JOB);
      return (
        await noticeRows(db)
          .find({ pushAt: { $gt: 0 } })
          .lean()
      ).every(isTried);
    })
    .toBe(true);
}

const devicesOf = ({ user }: Trader) =>
  deviceRows(hunch.deps.db).countDocuments({ accountId: user.id });

test('an inbox holds each event once, is its owner’s alone, and keeps what is unread', async () => {
  const [ann, bob] = await Promise.all([hunch.signUp(), hunch.signUp()]);
  await Promise.all([1, 2, 3].map(() => notify(hunch.deps, news(ann, 'first'))));
  await notify(hunch.deps, [news(ann, 'second'), news(bob, 'first')]);
  const inbox = await noticesOf(ann, 'fill');
  expect(inbox.map(({ title }) => title).sort()).toEqual(['first', 'second']);

  const ids = inbox.filter(({ title }) => title === 'first').map(({ id }) => id);
  expect(await bob.call('POST /api/notices/read', { ids })).toEqual({ count: 1 });
  expect(await ann.call('GET /api/notices/unread')).toEqual({ count: 2 });
  expect(await ann.call('POST /api/notices/read', { ids })).toEqual({ count: 1 });
  await notify(hunch.deps, news(ann, 'first'));
  expect(await ann.call('GET /api/notices/unread')).toEqual({ count: 1 });
  expect(await ann.call('POST /api/notices/read', {})).toEqual({ count: 0 });
});

test('no flood crowds out a security notice, and that kind cannot be turned off', async () => {
  const ann = await hunch.signUp();
  await notify(hunch.deps, news(ann, 'warning', { kind: 'security' }));
  await notify(hunch.deps, news(ann, 'oldest'));
  hunch.advanceClock(1);
  const flood = Array.from({ length: MAX_NOTICES_PER_KIND }, (_, n) => news(ann, `fill ${n}`));
  await notify(hunch.deps, flood);
  const kept = (await noticesOf(ann, 'fill')).map(({ title }) => title);
  expect(kept.sort()).toEqual(flood.map(({ title }) => title).sort());
  expect(await noticesOf(ann, 'security')).toHaveLength(1);

  const off = ['security' as 'fill'];
  expect((await refusal(ann.call('PATCH /api/notices/kinds', { off }))).code).toBe('invalid');
  await ann.call('PATCH /api/notices/kinds', { off: ['payout', 'stop'] });
  expect(await ann.call('PATCH /api/notices/kinds', { on: ['stop'] })).toEqual({ off: ['payout'] });
  await notify(hunch.deps, [news(ann, 'a', { kind: 'payout' }), news(ann, 'b', { kind: 'stop' })]);
  expect([await noticesOf(ann, 'payout'), await noticesOf(ann, 'stop')]).toMatchObject([[], [{}]]);
});

test('two processes share one key, push each notice once, and tell each other’s sockets', async () => {
  const other = await hunch.sibling({ fetchPush });
  const ann = await hunch.signUp();
  const keys = await Promise.all([ann, ann.via(other)].map((via) => via.call('GET /api/push/key')));
  expect(keys[1]).toEqual(keys[0]);
  const [device, listener] = [await subscribe(ann), await Listener.connect(ann.via(other))];

  const subject = '😀'.repeat(2_000);
  await notify(hunch.deps, news(ann, 'Order filled', { subject, path: '/market/1' }));
  other.deps.wake(PUSH_JOB);
  await pushed();
  const [notice] = await noticesOf(ann, 'fill');
  const body = `Body.\n${'😀'.repeat(300)}`;
  expect(device.received).toEqual([
    { tag: notice!.id, title: 'Order filled', body, path: '/market/1' },
  ]);
  await ann.call('POST /api/notices/read', {});
  await listener.heard('notices_updated');
});

test('a VAPID token serves every device of a push service for an hour', async () => {
  const ann = await hunch.signUp();
  const devices = [await subscribe(ann), await subscribe(ann)];
  async function tokensAfter(waitMs: number) {
    hunch.advanceClock(waitMs);
    await notify(hunch.deps, news(ann, `after ${waitMs}`));
    await pushed();
    return new Set(devices.flatMap(({ tokens }) => tokens)).size;
  }
  expect(await tokensAfter(HOUR)).toBe(1);
  expect(await tokensAfter(58 * MINUTE)).toBe(1);
  expect(await tokensAfter(2 * MINUTE)).toBe(2);
  expect(devices.map(({ received }) => received.length)).toEqual([3, 3]);
});

test('the VAPID key is stored encrypted, as is one of format 2, whose devices go on', async () => {
  const keyRows = () => hunch.deps.db.collection<{ _id: string }>('push_keys');
  const ann = await hunch.signUp();
  await ann.call('GET /api/push/key');
  expect(await keyRows().findOne()).not.toHaveProperty('privateKey');

  const released = generateVAPIDKeys();
  const device = newDevice(released.publicKey);
  await ann.call('PUT /api/push/subscription', device.subscription);
  await keyRows().replaceOne({ _id: 'vapid' }, released);
  await hunch.restart();
  const stored = async () => JSON.stringify(await keyRows().findOne());
  await expect.poll(stored).not.toContain(released.privateKey);

  await notify(hunch.deps, news(ann, 'Still here'));
  expect((await device.heard()).title).toBe('Still here');
});

test('a burst is one push, a busy service is tried again, and a dead device is dropped', async () => {
  const ann = await hunch.signUp();
  const [well, busy, dead, moved] = await Promise.all([1, 2, 3, 4].map(() => subscribe(ann)));
  busy!.failures.push(429);
  dead!.failures.push(410);
  moved!.failures.push(307);
  const burst = ['a', 'b', 'c', 'd'].map((key) => news(ann, key));
  // In a transaction, so that no round of pushing can find only some of them.
  await hunch.deps.db.transaction((session) => notify(hunch.deps, burst, session));
  await pushed();
  expect(well!.received).toMatchObject([{ title: '4 new notices', path: '/notices' }]);
  expect([busy!.titles, strays, await devicesOf(ann)]).toEqual([[], [], 3]);

  hunch.advanceClock(MINUTE);
  await pushed();
  expect(busy!.titles).toEqual(['4 new notices']);
  expect([well, dead, moved].map((device) => device!.attempts)).toEqual([1, 1, 1]);
});

test('a device hears nothing of an account that has signed out, or has handed it on', async () => {
  const [ann, bob] = await Promise.all([hunch.signUp(), hunch.signUp()]);
  const [left, handed] = [await subscribe(ann), await subscribe(ann)];
  await bob.call('PUT /api/push/subscription', handed.subscription);
  await ann.call('POST /api/auth/logout');
  await notify(hunch.deps, [news(ann, 'for Ann'), news(bob, 'for Bob')]);
  await pushed();
  expect([left.titles, handed.titles, await devicesOf(ann)]).toEqual([[], ['for Bob'], 0]);

  await Promise.all(Array.from({ length: MAX_PUSH_DEVICES + 2 }, () => subscribe(bob)));
  expect(await devicesOf(bob)).toBe(MAX_PUSH_DEVICES);
  await bob.call('DELETE /api/push/subscription');
  expect(await devicesOf(bob)).toBe(0);
});

test('only the known services pass, and only with keys that can encrypt', async () => {
  const known = [
    'https://fcm.googleapis.com/wp/a',
    'https://updates.push.services.mozilla.com/wpush/v2/a',
    'https://wns2-par02p.notify.windows.com/w/?token=a',
    'https://web.push.apple.com/a',
  ];
  const others = [
    'not an address',
    'http://fcm.googleapis.com/wp/a',
    'https://fcm.googleapis.com:8443/wp/a',
    'https://name@fcm.googleapis.com/wp/a',
    'https://fcm.googleapis.com.example.invalid/a',
    'https://example.invalid/web.push.apple.com',
  ];
  expect([...known, ...others].filter(isPushService)).toEqual(known);

  const ann = await hunch.signUp();
  const { subscription } = newDevice('');
  const wrong = { endpoint: `${hunch.url}/api/health`, p256dh: 'A'.repeat(87), auth: 'short' };
  for (const [field, value] of Object.entries(wrong)) {
    const put = ann.call('PUT /api/push/subscription', { ...subscription, [field]: value });
    expect(Object.keys((await refusal(put)).fields)).toEqual([field]);
  }
  expect(await devicesOf(ann)).toBe(0);
});
