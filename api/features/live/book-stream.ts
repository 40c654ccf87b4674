import type { Socket } from '../../http/sockets.ts';
import { rowsWritten, trades, type Batch, type Ledger } from '../../ledger/index.ts';
import type { BookUpdate, TradeMessage } from '../../shared/live.ts';
import { MARKET_NOT_FOUND } from '../markets/index.ts';
import { bookSnapshot, bookUpdate, trade } from './messages.ts';
import { Rooms } from './rooms.ts';

interface Numbered {
  seq: number;
  text: string;
}

/** One socket following one market. */
export class Subscription {
  /** The number of the last message sent; undefined until the snapshot has gone out. */
  seq: number | undefined;
  private early: Numbered[] = [];

  constructor(
    private readonly socket: Socket,
    readonly marketId: string,
  ) {}

  /** Batches may be heard of before or after the snapshot that holds them. Numbers sort that out. */
  deliver(message: Numbered): void {
    if (this.seq === undefined) this.early.push(message);
    else if (message.seq > this.seq) this.send(message);
  }

  begin(snapshot: Numbered): void {
    this.send(snapshot);
    for (const message of this.early) this.deliver(message);
    this.early = [];
  }

  private send({ seq, text }: Numbered): void {
    this.seq = seq;
    this.socket.send(text);
  }
}

/** The numbered stream of each market's book and trades. */
export class BookStream {
  private readonly rooms = new Rooms<Subscription>();

  constructor(private readonly ledger: Ledger) {}

  async join(subscription: Subscription): Promise<void> {
    const { marketId } = subscription;
    this.rooms.join(marketId, subscription);
    const snapshot = await this.ledger.read({
      needs: { markets: [marketId] },
      look(view) {
        const market = view.market(marketId);
        return market ? bookSnapshot(market) : MARKET_NOT_FOUND;
      },
    });
    if (this.rooms.members(marketId).includes(subscription)) {
      subscription.begin({ seq: snapshot.seq, text: JSON.stringify(snapshot) });
    }
  }

  leave(subscription: Subscription): void {
    this.rooms.leave(subscription.marketId, subscription);
  }

  publish(batch: Batch): void {
    const followed = batch.marketUpdates.filter(({ marketId }) => this.rooms.has(marketId));
    if (followed.length === 0) return;
    // A batch numbers a market's trades first, and then its one book update.
    for (const row of rowsWritten(batch, trades)) this.send(trade(row));
    for (const update of followed) {
      if (update.traded || update.levels.length > 0) this.send(bookUpdate(update));
    }
  }

  private send(message: BookUpdate | TradeMessage): void {
    const numbered = { seq: message.seq, text: JSON.stringify(message) };
    for (const subscription of this.rooms.members(message.marketId)) subscription.deliver(numbered);
  }
}
