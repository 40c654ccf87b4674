import { beforeAll, expect, test } from 'vitest';
import type { ExchangeCommand } from '../../exchange/index.ts';
import type { MarketView } from '../../shared/views.ts';
import { refusal, usd, useHunch, type Trader } from '../../testing/hunch.ts';
import type { Deps } from '../deps.ts';
import { DEAD_MAN_JOB, deadManJob } from './dead-man.ts';

const hunch = useHunch();
const HOUR = 3_600;
let markets: MarketView[];

beforeAll(async () => {
  markets = [await hunch.openMarket(), await hunch.openMarket()];
});

const quote = (trader: Trader) =>
  Promise.all(markets.map((market) => trader.buy(market, { shares: '10', limitPrice: '0.1' })));
const openCount = async (trader: Trader) =>
  (await trader.call('GET /api/orders', { status: 'open' })).length;
const renew = (trader: Trader) => trader.call('PUT /api/dead-man', { seconds: HOUR });
const runJob = (deps: Deps) => deadManJob(deps).run(new AbortController().signal);
const wait = (seconds: number) => hunch.advanceClock(seconds * 1_000);

async function makerWithTimer() {
  const maker = await (await hunch.signUp({ cash: usd(10) })).withKey('trade');
  await quote(maker);
  await renew(maker);
  return maker;
}

/** The job of a process whose clock is an hour fast. It stalls before and after tripping a timer. */
async function slowProcess() {
  const { deps } = hunch;
  const stalls: (() => void)[] = [];
  const stall = () => new Promise<void>((resume) => stalls.push(resume));
  const hasStalled = () => expect.poll(() => stalls.length).toBe(1);

  async function submit<Answer>(command: ExchangeCommand<Answer>) {
    if (command.kind !== 'trip_dead_man') return deps.ledger.submit(command);
    await stall();
    return deps.ledger.submit(command).finally(stall);
  }
  const now = () => deps.now() + HOUR * 1_000;
  const running = runJob({ ...deps, now, ledger: { ...deps.ledger, submit } });
  await hasStalled();
  return {
    trip: () => (stalls.pop()!(), hasStalled()),
    finish: () => (stalls.pop()!(), running),
  };
}

test('a timer that runs out while Hunch is down fires once it is back', async () => {
  const [ann, ben] = [await makerWithTimer(), await makerWithTimer()];
  expect(await ben.call('DELETE /api/dead-man')).toEqual({ firesAt: null, lastFiredAt: null });

  await hunch.stop();
  wait(HOUR);
  await hunch.start();

  await expect
    .poll(() => ann.call('GET /api/dead-man'))
    .toEqual({ firesAt: null, lastFiredAt: expect.any(String) });
  const reasons = (await ann.call('GET /api/orders')).map(({ cancelReason }) => cancelReason);
  expect(reasons).toEqual(['expired', 'expired']);
  expect(await ann.funds()).toEqual({ cash: usd(10), reserved: 0n });
  expect(await openCount(ben)).toBe(2);
});

test('a renewal in time wins over a process that has already found the timer due', async () => {
  const ann = await makerWithTimer();
  const job = await slowProcess();

  wait(HOUR - 600);
  await renew(ann);
  wait(1_200);
  await job.trip();
  await job.finish();

  expect(await openCount(ann)).toBe(2);
  expect((await ann.call('DELETE /api/dead-man')).lastFiredAt).toBeNull();
});

test('a firing that stalls is finished by another, and then spares the new orders', async () => {
  const ann = await makerWithTimer();
  const job = await slowProcess();
  wait(HOUR);
  await job.trip();

  const renewed = await renew(ann);
  expect(renewed).toEqual({ firesAt: expect.any(String), lastFiredAt: expect.any(String) });
  expect(await openCount(ann)).toBe(0);
  await quote(ann);
  await job.finish();

  expect(await openCount(ann)).toBe(2);
  expect(await ann.call('GET /api/dead-man')).toEqual(renewed);
  await ann.call('DELETE /api/dead-man');
});

test('a renewal that comes late fires the timer itself', async () => {
  const ann = await makerWithTimer();
  wait(HOUR);
  expect((await renew(ann)).lastFiredAt).not.toBeNull();
  expect(await openCount(ann)).toBe(0);
  await ann.call('DELETE /api/dead-man');
});

test('with two processes it fires once, and then stays off', async () => {
  const sibling = await hunch.sibling();
  const ann = await makerWithTimer();

  wait(HOUR);
  for (const { deps } of [hunch, sibling]) deps.wake(DEAD_MAN_JOB);
  await expect.poll(async () => (await ann.call('GET /api/dead-man')).firesAt).toBeNull();
  const fired = await ann.call('GET /api/dead-man');
  expect(await openCount(ann)).toBe(0);

  await quote(ann.via(sibling));
  wait(HOUR);
  await Promise.all([runJob(hunch.deps), runJob(sibling.deps)]);
  expect(await openCount(ann)).toBe(2);
  expect(await ann.via(sibling).call('GET /api/dead-man')).toEqual(fired);
});

test('seconds outside the limits are refused', async () => {
  const ann = await hunch.signUp();
  for (const seconds of [0, 1.5, 86_401]) {
    const { explanation } = await refusal(ann.call('PUT /api/dead-man', { seconds }));
    expect(explanation).toBe('seconds must be a whole number from 1 to 86,400');
  }
});
