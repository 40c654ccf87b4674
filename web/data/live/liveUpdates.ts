import type { BookSnapshot, BookUpdate, ServerMessage } from '#shared/live';
import { LiveSocket, type ConnectionStatus, type SocketOptions } from '#shared/client/live-socket';
import { Subscriptions } from '#shared/client/subscriptions';
import { onAccountChange } from '../session/account.ts';
import { queryClient } from '../cache/queryClient.ts';
import { refreshLiveData, refreshWhere } from '../cache/refresh.ts';
import { createSignal } from '../util/signal.ts';
import { confirmLiveQueries } from './confirmed.ts';
import { dispatch } from './dispatch.ts';
import { LatestOdds } from './latestOdds.ts';
import { applyOdds, applyStatus, reconcileAnswers } from './liveMarkets.ts';
import { replayPatchesOnAnswers } from './patch.ts';

/** Joins the socket to the cache: routes each message, and repairs the cache after any gap. */
export class LiveUpdates {
  readonly socket: LiveSocket;
  readonly subscriptions: Subscriptions;
  readonly statusChanged = createSignal();
  private readonly latest = new LatestOdds();

  constructor(options: SocketOptions) {
    replayPatchesOnAnswers();
    reconcileAnswers(this.latest);
    this.socket = new LiveSocket(options, {
      onStatus: (status, before) => this.changeStatus(status, before),
      onMessage: (message) => this.route(message),
    });
    // Whatever lost one market's messages may have lost others too.
    this.subscriptions = new Subscriptions((message) => this.socket.send(message), refreshLiveData);
  }

  /**
   * Connects once the session is known, and anew for each account. `early` connects while the
   * session is being read, with the same cookie: what is read after the handshake is read only once.
   */
  followAccount({ early = false } = {}): void {
    let sharesCookie = early;
    if (early) this.socket.open();
    onAccountChange((_accountId, isFromServer) => {
      if (!sharesCookie || !isFromServer) this.socket.open();
      sharesCookie = false;
    });
  }

  private changeStatus(status: ConnectionStatus, before: ConnectionStatus): void {
    if (status === 'open') {
      this.subscriptions.renew();
      if (before === 'reconnecting') this.refreshEverything();
      else refreshLiveData();
    }
    this.statusChanged.emit();
  }

  /** After an outage. Requests from before it may hang for minutes, so they are given up. */
  private refreshEverything(): void {
    this.latest.clear();
    void queryClient.cancelQueries({ type: 'active' }).then(() => refreshWhere(() => true));
  }

  /** A book's message carries the odds too, though not the volume. */
  private applyBook(message: BookSnapshot | BookUpdate): void {
    const { marketId, seq, outcomes } = message;
    dispatch(message);
    applyOdds(this.latest, { type: 'odds_update', marketId, seq, outcomes, volume: '0' });
  }

  private route(message: ServerMessage): void {
    const { latest, subscriptions } = this;
    switch (message.type) {
      case 'odds_update':
        applyOdds(latest, message);
        break;
      case 'book_snapshot':
        if (subscriptions.startAt(message.marketId, message.seq)) this.applyBook(message);
        break;
      case 'book_update':
        if (subscriptions.advance(message.marketId, message.seq)) this.applyBook(message);
        break;
      case 'trade':
        if (subscriptions.advance(message.marketId, message.seq)) dispatch(message);
        break;
      case 'market_closed':
      case 'market_resolved':
      case 'market_updated':
        applyStatus(latest, message);
        break;
      case 'heartbeat':
        subscriptions.compare(message.seq);
        confirmLiveQueries();
        break;
      case 'error':
        console.warn(`The live connection refused a message: ${message.message}`);
        break;
      default:
        dispatch(message);
    }
  }
}
