import { expect, onTestFinished, test, vi } from 'vitest';
import type { Environment } from '../platform/config/settings.ts';
import { prepareCollections } from '../platform/db/model.ts';
import { scratchDatabase } from '../testing/scratch.ts';
import { networkOf } from './client-address.ts';
import { createRateLimits, rateLimitsOn, type LimitName } from './rate-limits.ts';
import { anyRoute, serveApp } from './test-app.ts';

const ALLOWANCES = rateLimitsOn('mainnet-beta');
const { calls, seconds } = ALLOWANCES.comments;
const routes = [
  anyRoute('POST /api/limited', () => null, {
    access: 'optional',
    rateLimit: 'comments',
    countsEach: ['items'],
  }),
  anyRoute('GET /api/private', () => null, { access: 'user' }),
  anyRoute('POST /api/in', ({ session }) => session.start('ann', 'password').then(() => null)),
];

const statusOf = ({ status, headers }: Response) => [
  status,
  ...['Limit', 'Remaining', 'Reset'].map((name) => Number(headers.get(`RateLimit-${name}`))),
];

/** Two processes, whose allowance one batch from 10.0.0.1 has just used up but for `left`. */
async function exhausted(env: Environment, left = 0) {
  // Windows are counted by the system's clock.
  vi.setSystemTime(Date.now());
  onTestFinished(() => void vi.useRealTimers());
  const { db } = await scratchDatabase();
  const start = () => serveApp(db, { routes, env });
  const [{ send }, other] = [await start(), await start()];
  const call = (forwardedFor: string, { headers = {}, items = 0, to = send } = {}) =>
    to(
      'POST /api/limited',
      { 'X-Forwarded-For': forwardedFor, 'Content-Type': 'application/json', ...headers },
      JSON.stringify({ items: Array(items).fill(1) }),
    );
  expect((await call('10.0.0.1', { items: calls - left, to: other.send })).status).toBe(204);
  return { send, call };
}

test('one call too many gets 429 from any process until the window ends', async () => {
  const { call } = await exhausted({}, 1);
  vi.setSystemTime(Date.now() + 20_000);
  expect(statusOf(await call('10.0.0.2'))).toEqual([204, calls, 0, seconds - 20]);
  const refused = await call('10.0.0.3');
  expect([refused.status, refused.headers.get('Retry-After')]).toEqual([429, '40']);
  expect(await refused.json()).toEqual({
    code: 'rate_limited',
    message: 'Too many requests. Try again in 40 s.',
  });
  vi.setSystemTime(Date.now() + 40_000);
  expect(statusOf(await call('10.0.0.1'))).toEqual([204, calls, calls - 1, seconds]);
});

test('a batch that does not fit is refused whole, and counts as one call', async () => {
  const { call } = await exhausted({}, 10);
  expect(statusOf(await call('', { items: 11 }))).toEqual([429, calls, 9, seconds]);
  expect(statusOf(await call('', { items: 9 }))).toEqual([204, calls, 0, seconds]);
});

test('behind a proxy, only the address that the proxy added counts', async () => {
  const { call } = await exhausted({ HUNCH_TRUSTED_PROXIES: '1' });
  expect((await call('10.0.0.2, 10.0.0.1')).status).toBe(429);
  expect((await call('10.0.0.1, 10.0.0.2')).status).toBe(204);
});

test('an account has its own allowance, and a caller who is turned away is counted', async () => {
  const { send, call } = await exhausted({});
  const reads = ALLOWANCES.reads.calls;
  expect(statusOf(await send('GET /api/private'))).toEqual([401, reads, reads - 1, 10]);
  const [cookie = ''] = (await send('POST /api/in')).headers.getSetCookie();
  expect((await call('', { headers: { Cookie: cookie.split(';')[0] } })).status).toBe(204);
});

test('the limits can be turned off', async () => {
  const { call } = await exhausted({ HUNCH_RATE_LIMITS: 'off' });
  expect((await call('10.0.0.1', { items: 2 * calls })).status).toBe(204);
});

test('three processes share a limit on abuse, and each has its own limit on load', async () => {
  const { db } = await scratchDatabase();
  await prepareCollections(db);
  const processes = [1, 2, 3].map(() => createRateLimits('mainnet-beta', db));

  async function grantedOf(name: LimitName, made: number) {
    const burst = Array.from({ length: made }, (_, n) => processes[n % 3]!(name, 'ann', 1));
    return (await Promise.all(burst)).filter(({ allowed }) => allowed).length;
  }

  expect(await grantedOf('chain', 1_000)).toBe(3 * ALLOWANCES.chain.calls);
  expect(await db.collection('rate_counts').countDocuments()).toBe(0);
  expect(await grantedOf('comments', calls + 30)).toBe(calls);
});

test.each([
  ['203.0.113.9', '203.0.113.9'],
  ['::ffff:203.0.113.9', '203.0.113.9'],
  ['2001:db8:0:7:1:2:3:4', '2001:db8:0:7::/64'],
  ['2001:0DB8::7:a:b:c:d', '2001:db8:0:7::/64'],
  ['203.0.113.9:51234', '203.0.113.9'],
  ['[2001:db8:0:7::1]:51234', '2001:db8:0:7::/64'],
  ['::1', '::/64'],
  ['fe80::1%eth0', 'fe80::/64'],
])('%s counts as %s', (address, network) => {
  expect(networkOf(address)).toBe(network);
});
