// Spreads calls to the node over time, so that visitors never take the room that money needs.
import pLimit from 'p-limit';
import type { Timing } from '../platform/async/timing.ts';
import { RateLimited, type Transport } from './transport.ts';

/** `money` is Hunch's own work: payouts, deposits and the reserves. `visitor` is what others ask. */
export type Priority = 'money' | 'visitor';

/** At 10 calls a second this stays under the public nodes' 40 in 10 s for one method. */
const VISITORS_PART = 0.3;
const WINDOW_MS = 1_000;

export function visitorCallsPerSecond(callsPerSecond: number): number {
  return Math.max(1, Math.floor(callsPerSecond * VISITORS_PART));
}

/** Allows so many calls in any one second. */
class SlidingWindow {
  private readonly sentAt: number[] = [];

  constructor(private readonly most: number) {}

  msUntilRoom(now: number): number {
    const oldest = this.sentAt.length < this.most ? undefined : this.sentAt[0];
    return oldest === undefined ? 0 : oldest + WINDOW_MS - now;
  }

  add(now: number): void {
    if (this.sentAt.push(now) > this.most) this.sentAt.shift();
  }
}

type Turn = () => Promise<void>;

function turnsWithin(
  callsPerSecond: number,
  closing: AbortSignal,
  timing: Timing,
): Record<Priority, Turn> {
  const all = new SlidingWindow(callsPerSecond);
  const visitors = new SlidingWindow(visitorCallsPerSecond(callsPerSecond));
  const queues = { money: pLimit(1), visitor: pLimit(1) };

  async function take(windows: SlidingWindow[], mustYield: () => boolean): Promise<void> {
    for (;;) {
      closing.throwIfAborted();
      const now = timing.elapsed();
      const waits = windows.map((window) => window.msUntilRoom(now));
      const wait = Math.max(...waits, mustYield() ? WINDOW_MS / callsPerSecond : 0);
      if (wait <= 0) break;
      await timing.sleep(Math.ceil(wait), closing);
    }
    for (const window of windows) window.add(timing.elapsed());
  }

  const isMoneyWaiting = (): boolean => queues.money.activeCount + queues.money.pendingCount > 0;
  return {
    money: () => queues.money(take, [all], () => false),
    visitor: () => queues.visitor(take, [all, visitors], isMoneyWaiting),
  };
}

/** One transport for each priority. A 429 on a money call holds back visitors, never the reverse. */
export function paced(
  node: Transport,
  callsPerSecond: number | null,
  closing: AbortSignal,
  timing: Timing,
): Record<Priority, Transport> {
  const turns = callsPerSecond === null ? null : turnsWithin(callsPerSecond, closing, timing);
  let quietUntil = 0;

  return {
    async money(request) {
      if (turns) await turns.money();
      try {
        return await node(request);
      } catch (error) {
        // A second longer than the node asks, so that the retry finds room.
        if (error instanceof RateLimited) {
          quietUntil = timing.elapsed() + error.retryAfterMs + WINDOW_MS;
        }
        throw error;
      }
    },
    async visitor(request) {
      if (turns) await turns.visitor();
      const quietFor = quietUntil - timing.elapsed();
      if (quietFor > 0) throw new RateLimited(quietFor);
      return node(request);
    },
  };
}
