import type { MarketRow, PriceMove } from '../../../exchange/index.ts';
import type { Time } from '../../../shared/time.ts';
import type { Evidence } from './firing.ts';
import { hasBegun, isPassed, type StopRow } from './tables.ts';

interface WatchedMarket {
  stops: Map<string, StopRow>;
  seenAt: Time;
  seenSeq: number;
  /** When its last halt began or ended. */
  resumedAt: Time;
}

/**
 * The open stops, and since when each one's trigger has held. All of it follows from the ledger.
 * Time in which nobody could trade does not count, so a new process begins each wait afresh.
 */
export class Waits {
  private readonly markets = new Map<string, WatchedMarket>();
  private readonly heldSince = new Map<string, { marketId: string; since: Time }>();

  constructor(
    readonly holdMs: number,
    private resumedAt: Time,
  ) {}

  get isWaiting(): boolean {
    return this.heldSince.size > 0;
  }

  stopsIn(marketId: string): StopRow[] {
    return [...(this.markets.get(marketId)?.stops.values() ?? [])];
  }

  /** Takes in a stop as it now stands, with its market's row as read no earlier. */
  track(stop: StopRow, { prices, pricedAt, seq }: MarketRow): void {
    const { _id, marketId } = stop;
    const market = this.markets.get(marketId) ?? {
      stops: new Map<string, StopRow>(),
      seenAt: pricedAt,
      seenSeq: seq,
      resumedAt: 0,
    };
    if (stop.status !== 'open') {
      market.stops.delete(_id);
      this.heldSince.delete(_id);
    } else {
      const isNew = !market.stops.has(_id);
      if (isNew && isPassed(stop, prices)) this.heldSince.set(_id, { marketId, since: pricedAt });
      if (hasBegun(stop)) this.heldSince.set(_id, { marketId, since: 0 });
      market.stops.set(_id, stop);
    }
    if (market.stops.size > 0) this.markets.set(marketId, market);
    else this.markets.delete(marketId);
  }

  /** Follows a market through every price that it has had since the last call. */
  follow(marketId: string, moves: PriceMove[]): void {
    const market = this.markets.get(marketId);
    const last = moves.at(-1);
    if (!market || !last) return;
    market.seenAt = last.at;
    market.seenSeq = last.seq;

    for (const stop of market.stops.values()) {
      if (hasBegun(stop)) continue;
      const lastBreak = moves.findLastIndex(({ prices }) => !isPassed(stop, prices));
      if (lastBreak < 0 && this.heldSince.has(stop._id)) continue;
      const since = moves[lastBreak + 1]?.at;
      if (since === undefined) this.heldSince.delete(stop._id);
      else this.heldSince.set(stop._id, { marketId, since });
    }
  }

  /** Begins the waits again, in one market or in all. */
  restart(at: Time, marketId?: string): void {
    const market = marketId === undefined ? undefined : this.markets.get(marketId);
    if (market) market.resumedAt = at;
    if (marketId === undefined) this.resumedAt = Math.max(this.resumedAt, at);
  }

  restartOne({ _id }: StopRow, at: Time): void {
    const wait = this.heldSince.get(_id);
    if (wait) wait.since = at;
  }

  /** The stops whose wait is over, oldest first. */
  due(now: Time): { stop: StopRow; evidence: Evidence }[] {
    const due = [...this.heldSince].flatMap(([id, { marketId, since }]) => {
      const market = this.markets.get(marketId);
      const stop = market?.stops.get(id);
      if (!market || !stop) return [];
      const { seenAt, seenSeq, resumedAt } = market;
      const dueAt = Math.max(since, resumedAt, this.resumedAt) + this.holdMs;
      return dueAt <= now ? [{ stop, evidence: { dueAt, seenAt, seenSeq } }] : [];
    });
    return due.sort((a, b) => a.stop.createdAt - b.stop.createdAt);
  }
}
