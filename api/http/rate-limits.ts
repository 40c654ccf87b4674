import { isIPv6 } from 'node:net';
import type { Cluster } from '../shared/clusters.ts';
import type { RateLimitName } from '../shared/endpoints/endpoint.ts';
import { HunchError } from '../shared/errors.ts';
import { Tallies, type Allowance, type CountStore, type Verdict } from './tallies.ts';

/** `reads` covers the routes that name no limit. `sockets` counts the opening of one. */
export type LimitName = RateLimitName | 'reads' | 'sockets' | 'messages';

export function allowancesOn(cluster: Cluster): Record<LimitName, Allowance> {
  // The local chain is also polled by other instances, and trial programs share one address.
  const isPractice = cluster === 'localnet';
  return {
    reads: { calls: 10_000, seconds: 10, block: 250 },
    orders: { calls: 3_000, seconds: 10, block: 150 },
    writes: { calls: 600, seconds: 60, block: 10 },
    comments: { calls: 120, seconds: 60, block: 1 },
    reports: { calls: 60, seconds: 3_600, block: 1 },
    exports: { calls: 60, seconds: 60, block: 1 },
    credentials: { calls: 1_000, seconds: 300, block: 1 },
    faucet: { calls: 600, seconds: 60, block: 10 },
    chain: { calls: isPractice ? 5_000 : 300, seconds: 10, block: isPractice ? 250 : 15 },
    sockets: { calls: isPractice ? 12_000 : 1_200, seconds: 60, block: 30 },
    messages: { calls: 20_000, seconds: 10, block: 500 },
  };
}

export interface Standing extends Verdict {
  limit: number;
}

/** Counts calls against an account or an address. It never fails, and never waits long. */
export type CountCalls = (name: LimitName, caller: string, calls: number) => Promise<Standing>;

export function createRateLimits(
  cluster: Cluster,
  store: CountStore,
  now: () => number,
): CountCalls {
  const allowances = allowancesOn(cluster);
  const byName = new Map<LimitName, Tallies>();

  return async (name, caller, calls) => {
    const tallies = byName.get(name) ?? new Tallies(name, allowances[name], store, now);
    byName.set(name, tallies);
    return { ...(await tallies.take(caller, calls)), limit: allowances[name].calls };
  };
}

export function headersOf({ limit, remaining, msBeforeNext }: Standing): Record<string, string> {
  return {
    'RateLimit-Limit': String(limit),
    'RateLimit-Remaining': String(remaining),
    'RateLimit-Reset': String(Math.ceil(msBeforeNext / 1000)),
  };
}

export function tooMany(what: string, { msBeforeNext }: { msBeforeNext: number }): HunchError {
  const seconds = Math.max(1, Math.ceil(msBeforeNext / 1000));
  const wait = seconds > 90 ? `${Math.ceil(seconds / 60)} minutes` : `${seconds} s`;
  return new HunchError('rate_limited', `Too many ${what}. Try again in ${wait}.`, {
    retryAfterSeconds: seconds,
  });
}

/** Some proxies add the client's port, which differs for each connection. */
const WITH_PORT = /^(?:([\d.]+):\d+|\[(.+)\](?::\d+)?)$/;

/** What counts as one client: an IPv4 address, or the /64 that one IPv6 subscriber is given. */
export function networkOf(given: string): string {
  const address = given.replace(WITH_PORT, '$1$2');
  if (!isIPv6(address)) return address;
  if (address.includes('.')) return address.slice(address.lastIndexOf(':') + 1);
  const [head = [], tail = []] = address.split('::').map((half) => half.split(':').filter(Boolean));
  const groups = [...head, ...Array<string>(8 - head.length - tail.length).fill('0'), ...tail];
  const prefix = groups.slice(0, 4).map((group) => parseInt(group, 16).toString(16));
  return `${prefix.join(':')}::/64`;
}
