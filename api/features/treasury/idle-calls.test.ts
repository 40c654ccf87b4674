import { expect, test } from 'vitest';
import { DAY, HOUR } from '../../shared/time.ts';
import type { Transport } from '../../solana/index.ts';
import { ownHunch, usd } from '../../testing/hunch.ts';
import { reservesFeature } from '../reserves/index.ts';
import { treasuryFeature } from './feature.ts';

const MONTH = 31 * DAY;
const SPAN = HOUR / 4;
/** A run that asked the node nothing is repeated no sooner than this, to keep the test quick. */
const SHORTEST_REPLAYED_PAUSE_MS = 5_000;

test('two idle processes together make under half a million node calls a month', async () => {
  const calls: string[] = [];
  const wrapTransport =
    (node: Transport): Transport =>
    (request) => {
      calls.push(request.method);
      return node(request);
    };
  const hunch = await ownHunch({ wrapTransport });
  await hunch.signUp({ cash: usd(5) });
  await hunch.running!.stopJobs();

  // The real jobs, each run when its own pause says, by a clock that jumps.
  let elapsed = 0;
  const start = Date.now();
  const wake = (name: string): void => {
    for (const turn of turns) if (turn.job.name === name) turn.dueAt = elapsed;
  };
  const deps = { ...hunch.deps, now: () => start + elapsed, wake };
  const turns = [0, 3_000].flatMap((dueAt) =>
    [treasuryFeature(deps), reservesFeature(deps)].flatMap(({ jobs = [] }) =>
      jobs.map((job) => ({ job, dueAt })),
    ),
  );
  async function runUntil(end: number): Promise<void> {
    for (;;) {
      const turn = turns.reduce((first, each) => (each.dueAt < first.dueAt ? each : first));
      if (turn.dueAt >= end) return;
      elapsed = turn.dueAt;
      const before = calls.length;
      await turn.job.run(new AbortController().signal);
      const pause = turn.job.pauseMs?.() ?? turn.job.everyMs;
      const least = calls.length === before ? SHORTEST_REPLAYED_PAUSE_MS : 0;
      turn.dueAt = elapsed + Math.max(pause, least);
    }
  }

  await runUntil(90_000);
  calls.length = 0;
  await runUntil(90_000 + SPAN);
  const perMonth = (calls.length * MONTH) / SPAN;
  expect(calls.filter((method) => method === 'getSignaturesForAddress')).toHaveLength(
    SPAN / 10_000,
  );
  expect(perMonth).toBeLessThan(450_000);
});
