import { randomUUID } from 'node:crypto';
import { samplesJob } from '../features/rewards/makers/samples-job.ts';
import { samplesOfDay } from '../features/rewards/makers/schedule.ts';
import { paymentsJob } from '../features/rewards/payments-job.ts';
import { DAY, HOUR } from '../shared/time.ts';
import type { MarketView } from '../shared/views.ts';
import { PASSWORD, Trader, type TestHunch } from './hunch.ts';

/** For `skippedJobs`, so that a test says when each runs. */
export const REWARD_JOBS = ['reward-samples', 'reward-payments'];

const running = new AbortController().signal;

/** Moves the clock to a sample with no other near it, and has each of these servers take it. */
export async function nextSample(hunch: TestHunch, servers = [hunch]): Promise<void> {
  const { now, chain } = hunch.deps;
  const coming = [now(), now() + DAY].flatMap((day) => samplesOfDay(chain.treasury.secretKey, day));
  const { at } = coming.find(
    ({ at }, index) =>
      at > now() &&
      [index - 1, index + 1].every((near) => Math.abs((coming[near]?.at ?? at) - at) > 20_000),
  )!;
  hunch.advanceClock(at - now());
  await Promise.all(servers.map(({ deps }) => samplesJob({ ...deps, now: () => at }).run(running)));
}

export async function payRewards(hunch: TestHunch, afterMs = HOUR, servers = [hunch]) {
  hunch.advanceClock(afterMs);
  await Promise.all(servers.map(({ deps }) => paymentsJob(deps).run(running)));
}

/** Rests as many dollars on each side, a cent from even odds. */
export async function quoteBothSides(maker: Trader, market: MarketView, shares: number, more = {}) {
  await maker.buy(market, { shares, limitPrice: 0.49, ...more });
  await maker.buy(market, { shares, limitPrice: 0.49, position: 'no', ...more });
}

export async function signUpWithCode(hunch: TestHunch, referralCode: string): Promise<Trader> {
  const trader = new Trader(hunch);
  const login = { email: `${randomUUID()}@example.com`, password: PASSWORD };
  trader.user = await trader.call('POST /api/auth/signup', { ...login, referralCode });
  return trader;
}
