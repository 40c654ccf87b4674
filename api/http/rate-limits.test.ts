import type { Connection } from 'mongoose';
import { pino } from 'pino';
import { expect, test, vi } from 'vitest';
import type { Environment } from '../platform/settings.ts';
import { scratchDatabase } from '../testing/scratch.ts';
import { allowancesOn, createRateLimits, networkOf, type LimitName } from './rate-limits.ts';
import { ALONE_MS, countsIn } from './tallies.ts';
import { anyRoute, serveApp } from './test-app.ts';

/** A busy machine must not pass for an outage. */
const countWaitMs = 30_000;
const ALLOWANCES = allowancesOn('mainnet-beta');
const { calls, seconds } = ALLOWANCES.comments;
const silent = pino({ level: 'silent' });
const routes = [
  anyRoute('POST /api/limited', () => null, {
    access: 'optional',
    rateLimit: 'comments',
    countsEach: ['items'],
  }),
  anyRoute('GET /api/private', () => null, { access: 'user' }),
  anyRoute('POST /api/in', ({ session }) => session.start('ann', 'password').then(() => null)),
];

const standingIn = ({ status, headers }: Response) => [
  status,
  ...['Limit', 'Remaining', 'Reset'].map((name) => Number(headers.get(`RateLimit-${name}`))),
];

/** Two processes, whose allowance one batch from 10.0.0.1 has just used up but for `left`. */
async function exhausted(env: Environment, left = 0) {
  const clock = { now: Date.now() };
  const { db } = await scratchDatabase();
  const start = () => serveApp(db, { routes, env, countWaitMs, now: () => clock.now });
  const [{ send }, other] = [await start(), await start()];
  const call = (forwardedFor: string, { headers = {}, items = 0, to = send } = {}) =>
    to(
      'POST /api/limited',
      { 'X-Forwarded-For': forwardedFor, 'Content-Type': 'application/json', ...headers },
      JSON.stringify({ items: Array(items).fill(1) }),
    );
  expect((await call('10.0.0.1', { items: calls - left, to: other.send })).status).toBe(204);
  return { send, call, clock };
}

test('one call too many gets 429 from any process until the window ends', async () => {
  const { call, clock } = await exhausted({}, 1);
  clock.now += 20_000;
  expect(standingIn(await call('10.0.0.2'))).toEqual([204, calls, 0, seconds - 20]);
  const refused = await call('10.0.0.3');
  expect([refused.status, refused.headers.get('Retry-After')]).toEqual([429, '40']);
  expect(await refused.json()).toEqual({
    code: 'rate_limited',
    message: 'Too many requests. Try again in 40 s.',
  });
  clock.now += 40_000;
  expect(standingIn(await call('10.0.0.1'))).toEqual([204, calls, calls - 1, seconds]);
});

test('a batch that does not fit is refused whole, and counts as one call', async () => {
  const { call } = await exhausted({}, 10);
  expect(standingIn(await call('', { items: 11 }))).toEqual([429, calls, 9, seconds]);
  expect(standingIn(await call('', { items: 9 }))).toEqual([204, calls, 0, seconds]);
});

test('behind a proxy, only the address that the proxy added counts', async () => {
  const { call } = await exhausted({ HUNCH_TRUSTED_PROXIES: '1' });
  expect((await call('10.0.0.2, 10.0.0.1')).status).toBe(429);
  expect((await call('10.0.0.1, 10.0.0.2')).status).toBe(204);
});

test('an account has its own allowance, and a caller who is turned away is counted', async () => {
  const { send, call } = await exhausted({});
  const reads = ALLOWANCES.reads.calls;
  expect(standingIn(await send('GET /api/private'))).toEqual([401, reads, reads - 1, 10]);
  const [cookie = ''] = (await send('POST /api/in')).headers.getSetCookie();
  expect((await call('', { headers: { Cookie: cookie.split(';')[0] } })).status).toBe(204);
});

test('the limits can be turned off', async () => {
  const { call } = await exhausted({ HUNCH_RATE_LIMITS: 'off' });
  expect((await call('10.0.0.1', { items: 2 * calls })).status).toBe(204);
});

test('three processes grant one allowance between them, asking the database once a block', async () => {
  const start = Date.now();
  const store = countsIn((await scratchDatabase()).db, () => start, silent, countWaitMs);
  const asked = vi.spyOn(store, 'add');
  const processes = [1, 2, 3].map(() => createRateLimits('mainnet-beta', store, () => start));

  async function grantedOf(name: LimitName, made: number, caller = 'ann') {
    const all = Array.from({ length: made }, (_, n) => n);
    let granted = 0;
    while (all.length > 0) {
      const burst = all.splice(0, 50).map((n) => processes[n % 3]!(name, caller, 1));
      granted += (await Promise.all(burst)).filter(({ allowed }) => allowed).length;
    }
    return granted;
  }

  expect(await grantedOf('orders', 300, 'a light user')).toBe(300);
  expect(asked).not.toHaveBeenCalled();

  const { calls: limit, block } = ALLOWANCES.orders;
  const granted = await grantedOf('orders', 3 * limit);
  expect(granted).toBeGreaterThanOrEqual(limit - block);
  expect(granted).toBeLessThanOrEqual(limit + 3 * block);
  expect(asked.mock.calls.length).toBeLessThanOrEqual(limit / block + 3);

  expect(await grantedOf('comments', calls + 30)).toBe(calls);
  expect(await grantedOf('credentials', 300)).toBe(300);
});

test('while the database hangs, a process waits for it once and then counts alone', async () => {
  const query = vi.fn(() => ({ lean: () => new Promise(() => undefined) }));
  const hung = { models: { rate_counts: { findByIdAndUpdate: query } } } as unknown as Connection;
  let now = Date.now();
  const count = createRateLimits(
    'mainnet-beta',
    countsIn(hung, () => now, silent, 1),
    () => now,
  );

  for (let made = 0; made < calls; made += 1) {
    expect((await count('comments', 'ann', 1)).allowed).toBe(true);
  }
  expect((await count('comments', 'ann', 1)).allowed).toBe(false);
  expect(query).toHaveBeenCalledTimes(1);
  now += ALONE_MS;
  await count('comments', 'bob', 1);
  expect(query).toHaveBeenCalledTimes(2);
});

test.each([
  ['203.0.113.9', '203.0.113.9'],
  ['::ffff:203.0.113.9', '203.0.113.9'],
  ['2001:db8:0:7:1:2:3:4', '2001:db8:0:7::/64'],
  ['2001:0DB8::7:a:b:c:d', '2001:db8:0:7::/64'],
  ['203.0.113.9:51234', '203.0.113.9'],
  ['[2001:db8:0:7::1]:51234', '2001:db8:0:7::/64'],
  ['::1', '0:0:0:0::/64'],
])('%s counts as %s', (address, network) => {
  expect(networkOf(address)).toBe(network);
});
