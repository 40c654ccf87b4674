import { LRUCache } from 'lru-cache';
import { DAY } from '../shared/time.ts';

/** Whom a call to the node is made for. */
export interface Visitor {
  /** An account, or the network of someone who is not signed in. */
  id: string;
  isSignedIn: boolean;
}

/** Half of the month's calls, over its 31 days and the one day's worth that can be saved up. */
const PART_PER_DAY = 1 / 2 / 32;
/** A visitor is served while their recent calls are under this part of what is left. */
const FAIR_SHARE = 1 / 4;
const MAX_VISITORS = 100_000;

/**
 * The visitors' half of the node's monthly quota, as a token bucket that holds a day's calls.
 * Shares shrink as it empties (a dynamic threshold), so heavy callers are refused long before it
 * is empty, and a newcomer still finds some. Its lower half is for those who are signed in.
 */
export class VisitorQuota {
  private readonly perDay: number;
  private left: number;
  private refilledAt = 0;
  private readonly recent = new LRUCache<string, { calls: number; at: number }>({
    maxSize: MAX_VISITORS,
    sizeCalculation: () => 1,
  });

  constructor(callsPerMonth: number) {
    this.left = this.perDay = callsPerMonth * PART_PER_DAY;
  }

  /** Counts one call, or answers false. */
  take({ id, isSignedIn }: Visitor, now: number): boolean {
    this.left = Math.min(this.perDay, this.left + ((now - this.refilledAt) / DAY) * this.perDay);
    this.refilledAt = now;

    const last = this.recent.get(id);
    const calls = 1 + (last ? last.calls * Math.exp((last.at - now) / DAY) : 0);
    const available = isSignedIn ? this.left : this.left - this.perDay / 2;
    if (calls > available * FAIR_SHARE) return false;
    this.recent.set(id, { calls, at: now });
    this.left -= 1;
    return true;
  }
}
