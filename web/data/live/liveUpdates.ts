import type { QueryClient } from '@tanstack/react-query';
import type { ServerMessage } from '#shared/live';
import { LiveSocket, type ConnectionStatus, type SocketOptions } from '#shared/live-socket';
import { Subscriptions } from '#shared/subscriptions';
import { onAccountChange } from '../account.ts';
import { createSignal } from '../signal.ts';
import { LiveCache } from './liveCache.ts';

/** Joins the socket to the cache: routes each message, and repairs the cache after any gap. */
export class LiveUpdates {
  readonly socket: LiveSocket;
  readonly subscriptions: Subscriptions;
  readonly statusChanged = createSignal();
  private readonly cache: LiveCache;

  constructor(
    private readonly client: QueryClient,
    options: SocketOptions,
  ) {
    this.cache = new LiveCache(client);
    this.socket = new LiveSocket(options, {
      onStatus: (status, before) => this.changeStatus(status, before),
      onMessage: (message) => this.route(message),
    });
    this.subscriptions = new Subscriptions(
      (message) => this.socket.send(message),
      // Whatever lost this market's messages may have lost others too.
      () => this.cache.refreshLiveData(),
    );
  }

  /**
   * Connects once the session is known, and anew for each account. `early` connects while the
   * session is being read, with the same cookie: what is read after the handshake is read only once.
   */
  followAccount({ early = false } = {}): void {
    let sharesCookie = early;
    if (early) this.socket.open();
    onAccountChange(this.client, (_accountId, isFromServer) => {
      if (!sharesCookie || !isFromServer) this.socket.open();
      sharesCookie = false;
    });
  }

  private changeStatus(status: ConnectionStatus, before: ConnectionStatus): void {
    if (status === 'open') {
      this.subscriptions.renew();
      if (before === 'reconnecting') this.cache.refreshEverything();
      else this.cache.refreshLiveData();
    }
    this.statusChanged.emit();
  }

  private route(message: ServerMessage): void {
    const { cache, subscriptions } = this;
    switch (message.type) {
      case 'odds_update':
        cache.applyOdds(message.marketId, message);
        break;
      case 'book_snapshot':
        if (subscriptions.startAt(message.marketId, message.seq)) cache.applyBook(message);
        break;
      case 'book_update':
        if (subscriptions.advance(message.marketId, message.seq)) cache.applyBook(message);
        break;
      case 'trade':
        if (subscriptions.advance(message.marketId, message.seq)) cache.applyTrade(message);
        break;
      case 'market_closed':
      case 'market_resolved':
        cache.applyEnd(message);
        break;
      case 'market_updated':
        cache.applyUpdate(message);
        break;
      case 'games_updated':
        cache.refreshGames();
        break;
      case 'notices_updated':
        cache.refreshNotices();
        break;
      case 'trading_status':
        cache.applyHalt(message.halted, message.freeze);
        break;
      case 'order':
      case 'fill':
      case 'stop':
      case 'balance':
        cache.applyPrivate(message);
        break;
      case 'heartbeat':
        subscriptions.compare(message.seq);
        break;
      case 'error':
        console.warn(`The live connection refused a message: ${message.message}`);
    }
  }
}
