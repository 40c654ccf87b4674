// Counted in this process's memory: several processes each grant the whole allowance.
import { isIPv6 } from 'node:net';
import { RateLimiterMemory, type RateLimiterRes } from 'rate-limiter-flexible';
import type { Cluster } from '../shared/clusters.ts';
import type { RateLimitName } from '../shared/endpoints/endpoint.ts';
import { HunchError } from '../shared/errors.ts';

/** `reads` covers the routes that name no limit. */
type LimitName = RateLimitName | 'reads';

/** `points` calls in each `duration` seconds. */
export interface Allowance {
  points: number;
  duration: number;
}

export function allowancesOn(cluster: Cluster): Record<LimitName, Allowance> {
  return {
    reads: { points: 10_000, duration: 10 },
    orders: { points: 3_000, duration: 10 },
    writes: { points: 600, duration: 60 },
    comments: { points: 120, duration: 60 },
    reports: { points: 60, duration: 3_600 },
    credentials: { points: 1_000, duration: 300 },
    faucet: { points: 600, duration: 60 },
    // The local chain is also polled by other instances; a real node has a quota to protect.
    chain: { points: cluster === 'localnet' ? 5_000 : 300, duration: 10 },
  };
}

/** Counts one call against an account or an address, and throws once there are too many. */
export type CountCall = (limit: LimitName, caller: string) => Promise<void>;

export function createRateLimits(cluster: Cluster): CountCall {
  const allowances = allowancesOn(cluster);
  const limiters = new Map<LimitName, RateLimiterMemory>();

  return async (limit, caller) => {
    const limiter = limiters.get(limit) ?? new RateLimiterMemory(allowances[limit]);
    limiters.set(limit, limiter);
    const used = await limiter.penalty(caller);
    if (used.consumedPoints > limiter.points) throw tooMany('requests', used);
  };
}

export function tooMany(what: string, { msBeforeNext }: RateLimiterRes): HunchError {
  const seconds = Math.max(1, Math.ceil(msBeforeNext / 1000));
  const wait = seconds > 90 ? `${Math.ceil(seconds / 60)} minutes` : `${seconds} s`;
  return new HunchError('rate_limited', `Too many ${what}. Try again in ${wait}.`, {
    retryAfterSeconds: seconds,
  });
}

/** What counts as one client: an IPv4 address, or the /64 that one IPv6 subscriber is given. */
export function networkOf(address: string): string {
  if (!isIPv6(address)) return address;
  if (address.includes('.')) return address.slice(address.lastIndexOf(':') + 1);
  const [head = [], tail = []] = address.split('::').map((half) => half.split(':').filter(Boolean));
  const groups = [...head, ...Array<string>(8 - head.length - tail.length).fill('0'), ...tail];
  const prefix = groups.slice(0, 4).map((group) => parseInt(group, 16).toString(16));
  return `${prefix.join(':')}::/64`;
}
