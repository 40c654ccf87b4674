import type { Socket } from '../../http/sockets.ts';
import { rowsWritten, type Batch, type MarketUpdate } from '../../ledger/index.ts';
import type { ServerMessage } from '../../shared/live.ts';
import { controls, EVERYONE, tradingStatusOf } from '../oversight/index.ts';
import { games } from '../sports/index.ts';
import { oddsUpdate } from './messages.ts';

/** A busy market's updates within this time go out as one. */
const MERGE_MS = 50;

/** What every client hears without asking: odds, and each change in a market's standing or a game. */
export class OddsStream {
  readonly sockets = new Set<Socket>();
  private readonly unsent = new Map<string, MarketUpdate>();
  private timer: NodeJS.Timeout | undefined;

  publish(batch: Batch): void {
    if (batch.changes.some(({ table }) => table === games.name)) {
      this.broadcast({ type: 'games_updated' });
    }
    const stop = rowsWritten(batch, controls).find(({ _id }) => _id === EVERYONE);
    if (stop) {
      const { tradingHalted, freeze } = tradingStatusOf(stop);
      this.broadcast({ type: 'trading_status', halted: tradingHalted, freeze });
    }
    for (const update of batch.marketUpdates) {
      const { marketId, seq, traded, status, revised } = update;
      if (traded || this.unsent.has(marketId)) {
        this.unsent.set(marketId, update);
        this.timer ??= setTimeout(() => this.flush(), MERGE_MS);
      }
      if (!revised) continue;
      this.flush();
      this.broadcast(
        status === 'closed' || status === 'resolved'
          ? { type: `market_${status}`, marketId, seq }
          : { type: 'market_updated', marketId, seq, status },
      );
    }
  }

  flush(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    for (const update of this.unsent.values()) this.broadcast(oddsUpdate(update));
    this.unsent.clear();
  }

  private broadcast(message: ServerMessage): void {
    const text = JSON.stringify(message);
    for (const socket of this.sockets) socket.send(text);
  }
}
