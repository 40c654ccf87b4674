import { REAL_TIMING, type Timing } from '../platform/async/timing.ts';
import { HunchError } from '../shared/errors.ts';

export interface RpcRequest {
  method: string;
  params: unknown[];
}

export interface RpcFailure {
  code: number;
  message: string;
  data?: unknown;
}

export type RpcReply = { result: unknown } | { error: RpcFailure };

export const METHOD_NOT_FOUND = { code: -32601, message: 'Method not found' } as const;

/** One JSON-RPC call. It resolves with what the node said, and rejects if the node said nothing. */
export type Transport = (request: RpcRequest) => Promise<RpcReply>;

/** What a transport throws for a 429. */
export class RateLimited extends Error {
  readonly retryAfterMs: number;

  constructor(retryAfterMs = 0) {
    super('too many requests');
    this.retryAfterMs = retryAfterMs;
  }
}

const MAX_TRIES = 5;
const FIRST_WAIT_MS = 500;
/** A caller is better served by a 503 than by a longer wait. */
const MAX_WAIT_MS = 10_000;
/** A failure that took this long, with no other call answered meanwhile, is an outage. */
const SILENCE_MS = 5_000;
const PROBE_PAUSE_MS = 1_000;
const PROBE = { method: 'getGenesisHash', params: [] };

function unavailable(reason: string, waitMs = FIRST_WAIT_MS): HunchError {
  return new HunchError('unavailable', `The Solana node cannot be reached: ${reason}`, {
    retryAfterSeconds: Math.ceil(waitMs / 1000),
  });
}

/** Once the node has fallen silent, calls fail at once, and only a probe waits for it. */
function sparingWaits(send: Transport, closing: AbortSignal, timing: Timing): Transport {
  let answeredAt = -Infinity;
  let isSilent = false;

  async function probe(): Promise<void> {
    isSilent = true;
    const isAnswer = (error: unknown): boolean => error instanceof RateLimited;
    while (!closing.aborted && !(await send(PROBE).then(() => true, isAnswer))) {
      await timing.sleep(PROBE_PAUSE_MS, closing);
    }
    isSilent = false;
  }

  function noteFailure(sentAt: number): void {
    if (!isSilent && answeredAt <= sentAt && timing.elapsed() - sentAt >= SILENCE_MS) void probe();
  }

  return async (request) => {
    if (isSilent) throw new Error('it has stopped answering');
    const sentAt = timing.elapsed();
    try {
      const reply = await send(request);
      answeredAt = timing.elapsed();
      return reply;
    } catch (error) {
      noteFailure(sentAt);
      throw error;
    }
  };
}

/** Waits out rate limits, and turns every failure to get an answer into a 503. */
export function withRetries(
  node: Transport,
  closing: AbortSignal,
  timing = REAL_TIMING,
): Transport {
  const send = sparingWaits(node, closing, timing);
  // The node's Retry-After holds back every call that is made through this transport.
  let quietUntil = 0;

  return async (request) => {
    let backoff = 0;
    for (let tries = 1; ; tries += 1) {
      const wait = Math.max(backoff, quietUntil - timing.elapsed());
      if (tries > MAX_TRIES || wait > MAX_WAIT_MS) throw unavailable('too many requests', wait);
      try {
        if (wait > 0) await timing.sleep(Math.ceil(wait), closing);
        closing.throwIfAborted();
        return await send(request);
      } catch (error) {
        if (closing.aborted) throw unavailable('The server is stopping');
        if (!(error instanceof RateLimited)) {
          throw unavailable(error instanceof Error ? error.message : String(error));
        }
        quietUntil = Math.max(quietUntil, timing.elapsed() + error.retryAfterMs);
        backoff = FIRST_WAIT_MS * 2 ** (tries - 1);
      }
    }
  };
}
