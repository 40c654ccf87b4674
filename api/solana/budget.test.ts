import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { REAL_TIMING } from '../platform/async/timing.ts';
import { DAY, MINUTE } from '../shared/time.ts';
import { nodeBudget } from './budget.ts';
import { RateLimited, type Transport } from './transport.ts';
import { VisitorQuota } from './visitor-quota.ts';

beforeEach(() => void vi.useFakeTimers({ now: 0 }));
afterEach(() => void vi.useRealTimers());

/** Ten calls a second. Each call's method names who made it. */
function setUp(answer: Transport = () => Promise.resolve({ result: 'ok' })) {
  const sent: { by: string; at: number }[] = [];
  const node: Transport = (request) => {
    sent.push({ by: request.method, at: Date.now() });
    return answer(request);
  };
  const limits = { callsPerSecond: 10, callsPerMonth: null };
  const timing = { ...REAL_TIMING, elapsed: () => Date.now() };
  const budget = nodeBudget(node, limits, new AbortController().signal, timing);
  const call = (by: string) =>
    (by === 'money' ? budget.money : budget.forVisitor({ id: by, isSignedIn: false }))({
      method: by,
      params: [],
    }).catch((error: unknown) => error);
  const times = (count: number, by: (index: number) => string) =>
    Promise.all(Array.from({ length: count }, (_, index) => call(by(index))));
  const timesOf = (by: string) => sent.filter((each) => each.by === by).map(({ at }) => at);
  return { budget, sent, call, times, timesOf };
}

test('a crowd gets three calls a second, and money finds the rest free', async () => {
  const { budget, sent, times, timesOf } = setUp();
  void times(100, (index) => `visitor ${index}`);
  await vi.advanceTimersByTimeAsync(2_500);
  expect(sent).toHaveLength(9);
  expect(budget.usage.refused).toBe(76);

  await times(7, () => 'money');
  expect(timesOf('money')).toEqual(Array(7).fill(2_500));
});

test('money that waits goes before visitors who came earlier, and no second has over ten calls', async () => {
  const { sent, times, timesOf } = setUp();
  void times(12, (index) => `visitor ${index}`);
  await vi.advanceTimersByTimeAsync(10);
  void times(27, () => 'money');
  await vi.advanceTimersByTimeAsync(10_000);

  expect(sent).toHaveLength(39);
  expect(timesOf('money').at(-1)).toBeLessThanOrEqual(2_010);
  expect(sent.slice(10).filter(({ at }, index) => at - sent[index]!.at < 1_000)).toEqual([]);
});

test('one visitor cannot fill the queue', async () => {
  const { call, times, timesOf } = setUp();
  void times(100, () => 'greedy');
  void call('other');
  await vi.advanceTimersByTimeAsync(10_000);
  expect(timesOf('greedy')).toHaveLength(6);
  expect(timesOf('other')).toEqual([2_000]);
});

test('after a 429 on a money call, its retry is the next call that the node gets', async () => {
  let isBusy = true;
  const { call, sent } = setUp(() =>
    isBusy ? Promise.reject(new RateLimited(2_000)) : Promise.resolve({ result: 'ok' }),
  );
  void call('money');
  await vi.advanceTimersByTimeAsync(10);
  isBusy = false;
  void call('visitor');
  await vi.advanceTimersByTimeAsync(5_000);
  expect(sent.map(({ by }) => by)).toEqual(['money', 'money', 'visitor']);
});

test("a visitor's call that times out does not make the node count as silent for money", async () => {
  const { call } = setUp(async ({ method }) => {
    if (method === 'money') return { result: 'ok' };
    await REAL_TIMING.sleep(10_000);
    throw new Error('timeout');
  });
  void call('visitor');
  await vi.advanceTimersByTimeAsync(10_001);
  expect(await call('money')).toEqual({ result: 'ok' });
});

test('a hundred greedy accounts take under half of a month, and leave each newcomer a payment', () => {
  const quota = new VisitorQuota(1_000_000);
  const takeAll = (id: string, now: number, most = Infinity) => {
    let taken = 0;
    while (taken < most && quota.take({ id, isSignedIn: true }, now)) taken += 1;
    return taken;
  };
  let total = 0;
  for (let now = 0; now < 31 * DAY; now += 30 * MINUTE) {
    for (let account = 0; account < 100; account += 1) total += takeAll(`greedy ${account}`, now);
    if (now > 0 && now % DAY === 0) expect(takeAll(`newcomer ${now}`, now, 30)).toBe(30);
  }
  expect(total).toBeGreaterThan(400_000);
  expect(total).toBeLessThan(500_000);
});

test('any number of addresses leave half for those who are signed in', () => {
  const quota = new VisitorQuota(1_000_000);
  let served = 0;
  while (quota.take({ id: `address ${served}`, isSignedIn: false }, 0)) served += 1;
  expect(served).toBeLessThan(1_000_000 / 128);
  expect(quota.take({ id: 'ann', isSignedIn: true }, 0)).toBe(true);
});
