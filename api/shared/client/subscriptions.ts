import type { ClientMessage } from '../live.ts';

interface Followed {
  holders: number;
  /** The last number seen. Unset while a snapshot is awaited. */
  seq?: number;
  /** A heartbeat has already passed during that wait. */
  snapshotIsLate?: boolean;
}

/** The markets that are followed, and where each one's numbered stream has got to. */
export class Subscriptions {
  private readonly followed = new Map<string, Followed>();

  constructor(
    private readonly send: (message: ClientMessage) => void,
    private readonly onGap: (marketId: string) => void,
  ) {}

  /** Returns the way to let go. The last holder to do so unsubscribes. */
  hold(marketId: string): () => void {
    const market = this.followed.get(marketId) ?? { holders: 0 };
    this.followed.set(marketId, market);
    if (++market.holders === 1) this.subscribe([marketId]);
    return () => {
      if (--market.holders > 0) return;
      this.followed.delete(marketId);
      this.send({ type: 'unsubscribe', markets: [marketId] });
    };
  }

  /** A new connection knows of no subscription. */
  renew(): void {
    if (this.followed.size > 0) this.subscribe([...this.followed.keys()]);
  }

  /** Whether the snapshot is of a followed market. */
  startAt(marketId: string, seq: number): boolean {
    const market = this.followed.get(marketId);
    if (market) market.seq = seq;
    return market !== undefined;
  }

  /** Whether the message is the next of its stream. One from further on shows a gap. */
  advance(marketId: string, seq: number): boolean {
    const market = this.followed.get(marketId);
    if (market?.seq === undefined || seq <= market.seq) return false;
    if (seq > market.seq + 1) {
      this.recover(marketId);
      return false;
    }
    market.seq = seq;
    return true;
  }

  compare(heartbeat: Record<string, number>): void {
    for (const [marketId, market] of this.followed) {
      const latest = heartbeat[marketId];
      if (market.seq !== undefined) {
        if (latest !== undefined && latest > market.seq) this.recover(marketId);
      } else if (market.snapshotIsLate) this.recover(marketId);
      else market.snapshotIsLate = true;
    }
  }

  private recover(marketId: string): void {
    this.subscribe([marketId]);
    this.onGap(marketId);
  }

  private subscribe(markets: string[]): void {
    for (const [marketId, market] of this.followed) {
      if (markets.includes(marketId))
        Object.assign(market, { seq: undefined, snapshotIsLate: false });
    }
    this.send({ type: 'subscribe', markets });
  }
}
