// Every call to the node passes through here. Money waits its turn; visitors may be refused.
import { REAL_TIMING, type Timing } from '../platform/async/timing.ts';
import { HunchError } from '../shared/errors.ts';
import { paced, visitorCallsPerSecond, type Priority } from './pacing.ts';
import { withRetries, type Transport } from './transport.ts';
import { VisitorQuota, type Visitor } from './visitor-quota.ts';

/** What this process may ask of the node. Null means no limit. */
export interface NodeLimits {
  callsPerSecond: number | null;
  callsPerMonth: number | null;
}

export const NO_LIMITS: NodeLimits = { callsPerSecond: null, callsPerMonth: null };

/** Counts since the process began. */
export type NodeUsage = Record<Priority | 'refused', number>;

export interface NodeBudget {
  money: Transport;
  forVisitor: (visitor: Visitor) => Transport;
  usage: Readonly<NodeUsage>;
}

/** Visitors' calls under way, in all and for one visitor, as seconds' worth of their pace. */
const QUEUE_SECONDS = 8;
const OWN_QUEUE_SECONDS = 2;
const SHARE_RETRY_SECONDS = 5;

/** Keeps the queue short, and keeps any one visitor from filling it. */
function visitorQueue(callsPerSecond: number | null): {
  hasRoom: (id: string) => boolean;
  change: (id: string, by: 1 | -1) => void;
} {
  const pace = callsPerSecond === null ? Infinity : visitorCallsPerSecond(callsPerSecond);
  const byVisitor = new Map<string, number>();
  let total = 0;
  return {
    hasRoom: (id) =>
      total < pace * QUEUE_SECONDS && (byVisitor.get(id) ?? 0) < pace * OWN_QUEUE_SECONDS,
    change(id, by) {
      total += by;
      const own = (byVisitor.get(id) ?? 0) + by;
      if (own === 0) byVisitor.delete(id);
      else byVisitor.set(id, own);
    },
  };
}

export function nodeBudget(
  node: Transport,
  { callsPerSecond, callsPerMonth }: NodeLimits,
  closing: AbortSignal,
  timing: Timing = REAL_TIMING,
): NodeBudget {
  const usage = { money: 0, visitor: 0, refused: 0 };
  const lanes = paced(node, callsPerSecond, closing, timing);
  const quota = callsPerMonth === null ? null : new VisitorQuota(callsPerMonth);
  const queue = visitorQueue(callsPerSecond);

  // Each priority has its own patience: a visitor's 429 or timeout says nothing about money's calls.
  function lane(priority: Priority): Transport {
    const counted: Transport = (request) => {
      usage[priority] += 1;
      return lanes[priority](request);
    };
    return withRetries(counted, closing, timing);
  }
  const visitors = lane('visitor');

  function refusal(why: string, retryAfterSeconds: number): HunchError {
    usage.refused += 1;
    return new HunchError('rate_limited', why, { retryAfterSeconds });
  }

  const forVisitor =
    (visitor: Visitor): Transport =>
    async (request) => {
      if (!queue.hasRoom(visitor.id)) {
        throw refusal('Too many requests are waiting for Solana. Try again in a moment.', 1);
      }
      if (quota && !quota.take(visitor, timing.elapsed())) {
        const advice = visitor.isSignedIn ? 'Try again later.' : 'Sign in, or try again later.';
        const why = `This site can make no more calls to Solana for you at the moment. ${advice}`;
        throw refusal(why, SHARE_RETRY_SECONDS);
      }
      queue.change(visitor.id, 1);
      try {
        return await visitors(request);
      } finally {
        queue.change(visitor.id, -1);
      }
    };

  return { money: lane('money'), forVisitor, usage };
}
