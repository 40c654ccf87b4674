import { once } from 'node:events';
import { pino } from 'pino';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { startJobs, type Job } from './jobs.ts';

beforeEach(() => {
  vi.useFakeTimers({ now: 0 });
  return () => vi.useRealTimers();
});

function start(work: Job['run'] = () => Promise.resolve()) {
  const times: number[] = [];
  const logged: string[] = [];
  const run: Job['run'] = (stopping) => {
    times.push(Date.now());
    return work(stopping);
  };
  const log = pino({}, { write: (line) => logged.push(line) });
  const jobs = startJobs([{ name: 'sweep', everyMs: 5_000, run }], log);
  onTestFinished(jobs.stop);
  return { jobs, times, logged };
}

const pause = (ms: number) => new Promise<void>((resolve) => setTimeout(resolve, ms));

test('a job runs at once, and then after each pause', async () => {
  const { times } = start();
  await vi.advanceTimersByTimeAsync(12_000);
  expect(times).toEqual([0, 5_000, 10_000]);
});

test('a woken job does not wait for its turn', async () => {
  const { jobs, times } = start();
  await vi.advanceTimersByTimeAsync(1_000);
  jobs.wake('sweep');
  jobs.wake('no such job');
  await vi.advanceTimersByTimeAsync(5_500);
  expect(times).toEqual([0, 1_000, 6_000]);
});

test('wakes during a run lead to one more run, after it', async () => {
  const { jobs, times } = start(() => pause(100));
  jobs.wake('sweep');
  jobs.wake('sweep');
  await vi.advanceTimersByTimeAsync(1_000);
  expect(times).toEqual([0, 100]);
});

test('a failing job is logged and backs off up to a limit, until it works again', async () => {
  let failuresLeft = 4;
  const { times, logged } = start(() =>
    failuresLeft-- > 0 ? Promise.reject(new Error('node is down')) : Promise.resolve(),
  );
  await vi.advanceTimersByTimeAsync(96_000);
  expect(times).toEqual([0, 10_000, 30_000, 60_000, 90_000, 95_000]);
  expect(logged).toEqual(Array(4).fill(expect.stringContaining('node is down')));
});

test('stopping tells a running job, waits for it, and leaves no timer', async () => {
  let finished = false;
  const { jobs, times } = start(async (stopping) => {
    await once(stopping, 'abort');
    await pause(100);
    finished = true;
  });
  const stopped = jobs.stop().then(() => finished);
  await vi.advanceTimersByTimeAsync(100);
  expect(await stopped).toBe(true);
  expect(times).toEqual([0]);
  expect(vi.getTimerCount()).toBe(0);
});
