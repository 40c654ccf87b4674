import type { Connection } from 'mongoose';
import { RateLimiterMemory, type RateLimiterAbstract } from 'rate-limiter-flexible';
import type { Cluster } from '../shared/custody/clusters.ts';
import type { RateLimitName } from '../shared/endpoints/endpoint.ts';
import { HunchError } from '../shared/errors.ts';
import { sharedCounter, type Allowance } from './counters.ts';

/** `reads` covers the routes that name no limit. `sockets` counts the opening of one. */
export type LimitName = RateLimitName | 'reads' | 'sockets' | 'messages';

interface RateLimit extends Allowance {
  /**
   * A limit on abuse is shared by all processes. A limit on load is each process's own, since a
   * write to the database for each call would cost more than the call.
   */
  scope: 'shared' | 'process';
}

export function rateLimitsOn(cluster: Cluster): Record<LimitName, RateLimit> {
  // The local chain is also polled by other instances, and trial programs share one address.
  const isPractice = cluster === 'localnet';
  return {
    reads: { calls: 10_000, seconds: 10, scope: 'process' },
    orders: { calls: 3_000, seconds: 10, scope: 'process' },
    chain: { calls: isPractice ? 5_000 : 300, seconds: 10, scope: 'process' },
    sockets: { calls: isPractice ? 12_000 : 1_200, seconds: 60, scope: 'process' },
    messages: { calls: 20_000, seconds: 10, scope: 'process' },
    writes: { calls: 600, seconds: 60, scope: 'shared' },
    comments: { calls: 120, seconds: 60, scope: 'shared' },
    reports: { calls: 60, seconds: 3_600, scope: 'shared' },
    exports: { calls: 60, seconds: 60, scope: 'shared' },
    credentials: { calls: 1_000, seconds: 300, scope: 'shared' },
    faucet: { calls: 600, seconds: 60, scope: 'shared' },
  };
}

export interface RateLimitStatus {
  allowed: boolean;
  limit: number;
  remaining: number;
  msBeforeNext: number;
}

/** Counts calls against an account or an address. */
export type CountCalls = (
  name: LimitName,
  caller: string,
  calls: number,
) => Promise<RateLimitStatus>;

export function createRateLimits(cluster: Cluster, db: Connection): CountCalls {
  const limiters = Object.fromEntries(
    Object.entries(rateLimitsOn(cluster)).map(([name, limit]): [string, RateLimiterAbstract] => [
      name,
      limit.scope === 'shared'
        ? sharedCounter(db, name, limit)
        : new RateLimiterMemory({ points: limit.calls, duration: limit.seconds }),
    ]),
  ) as Record<LimitName, RateLimiterAbstract>;

  return async (name, caller, calls) => {
    const limiter = limiters[name];
    const counted = await limiter.penalty(caller, calls);
    const allowed = counted.consumedPoints <= limiter.points;
    // A batch that does not fit leaves its room to a smaller one.
    const { remainingPoints, msBeforeNext } =
      allowed || calls === 1 ? counted : await limiter.reward(caller, calls);
    return { allowed, limit: limiter.points, remaining: remainingPoints, msBeforeNext };
  };
}

export function headersOf(status: RateLimitStatus): Record<string, string> {
  return {
    'RateLimit-Limit': String(status.limit),
    'RateLimit-Remaining': String(status.remaining),
    'RateLimit-Reset': String(Math.ceil(status.msBeforeNext / 1000)),
  };
}

export function tooMany(what: string, { msBeforeNext }: { msBeforeNext: number }): HunchError {
  const seconds = Math.max(1, Math.ceil(msBeforeNext / 1000));
  const wait = seconds > 90 ? `${Math.ceil(seconds / 60)} minutes` : `${seconds} s`;
  return new HunchError('rate_limited', `Too many ${what}. Try again in ${wait}.`, {
    retryAfterSeconds: seconds,
  });
}
