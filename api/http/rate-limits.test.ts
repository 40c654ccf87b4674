import { expect, onTestFinished, test, vi } from 'vitest';
import type { Environment } from '../platform/settings.ts';
import { scratchDatabase } from '../testing/scratch.ts';
import { allowancesOn, createRateLimits, networkOf } from './rate-limits.ts';
import { anyRoute, serveApp } from './test-app.ts';

const { points, duration } = allowancesOn('localnet').comments;
const routes = [
  anyRoute('POST /api/limited', () => null, { access: 'optional', rateLimit: 'comments' }),
  anyRoute('POST /api/in', ({ session }) => session.start('ann', 'password').then(() => null)),
];

/** An app whose allowance has just been used up by calls that claim to be from 10.0.0.1. */
async function exhausted(env: Environment) {
  // The window cannot run out while the test does.
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const { send } = await serveApp((await scratchDatabase()).db, { routes, env });
  const call = (forwardedFor: string, headers = {}) =>
    send('POST /api/limited', { 'X-Forwarded-For': forwardedFor, ...headers });
  for (let made = 0; made < points; made += 1) expect((await call('10.0.0.1')).status).toBe(204);
  return { send, call };
}

test('one call too many gets 429 until the window ends, whatever address it claims', async () => {
  const { call } = await exhausted({});
  const refused = await call('10.0.0.2');
  expect([refused.status, refused.headers.get('Retry-After')]).toEqual([429, String(duration)]);
  expect(await refused.json()).toEqual({
    code: 'rate_limited',
    message: 'Too many requests. Try again in 60 s.',
  });
  vi.setSystemTime(Date.now() + duration * 1000);
  expect((await call('10.0.0.1')).status).toBe(204);
});

test('behind a proxy, only the address that the proxy added counts', async () => {
  const { call } = await exhausted({ HUNCH_TRUSTED_PROXIES: '1' });
  expect((await call('10.0.0.2, 10.0.0.1')).status).toBe(429);
  expect((await call('10.0.0.1, 10.0.0.2')).status).toBe(204);
});

test('an account has its own allowance, apart from its address', async () => {
  const { send, call } = await exhausted({});
  const [cookie = ''] = (await send('POST /api/in')).headers.getSetCookie();
  expect((await call('10.0.0.1', { Cookie: cookie.split(';')[0] })).status).toBe(204);
});

test('the limits can be turned off', async () => {
  const { call } = await exhausted({ HUNCH_RATE_LIMITS: 'off' });
  expect((await call('10.0.0.1')).status).toBe(204);
});

test('a burst of 1,000 orders or 300 sign-ups is within the limits', async () => {
  const countCall = createRateLimits('mainnet-beta');
  const calls = [
    ...Array.from({ length: 1_000 }, () => countCall('orders', 'ann')),
    ...Array.from({ length: 300 }, () => countCall('credentials', 'office')),
  ];
  await expect(Promise.all(calls)).resolves.toHaveLength(1_300);
});

test.each([
  ['203.0.113.9', '203.0.113.9'],
  ['::ffff:203.0.113.9', '203.0.113.9'],
  ['2001:db8:0:7:1:2:3:4', '2001:db8:0:7::/64'],
  ['2001:0DB8::7:a:b:c:d', '2001:db8:0:7::/64'],
  ['::1', '0:0:0:0::/64'],
])('%s counts as %s', (address, network) => {
  expect(networkOf(address)).toBe(network);
});
