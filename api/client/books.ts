import { Subscriptions } from '../shared/client/subscriptions.ts';
import type { ClientMessage, ServerMessage } from '../shared/live.ts';
import { BookCopy, type LocalBook } from './local-book.ts';
import { NoAnswerError } from './retry.ts';

interface Followed {
  book: BookCopy;
  /** Settles with the first snapshot, or with the reason that there will be none. */
  ready: Promise<LocalBook>;
  settle: (failure?: Error) => void;
  release: () => void;
}

/** The markets that a client follows. */
export class Books {
  private readonly followed = new Map<string, Followed>();
  private readonly subscriptions: Subscriptions;

  constructor(
    send: (message: ClientMessage) => void,
    private readonly onStale: (marketId: string) => void,
  ) {
    this.subscriptions = new Subscriptions(send, (marketId) => this.markStale(marketId));
  }

  follow(marketId: string, timeoutMs: number): Promise<LocalBook> {
    const known = this.followed.get(marketId);
    if (known) return known.ready;

    const book = new BookCopy(marketId);
    const giveUp = setTimeout(() => {
      this.unfollow(marketId, new NoAnswerError(`The socket sent no book for ${marketId}`));
    }, timeoutMs);
    let settle: Followed['settle'] = () => undefined;
    const ready = new Promise<LocalBook>((resolve, reject) => {
      settle = (failure) => {
        clearTimeout(giveUp);
        if (failure) reject(failure);
        else resolve(book);
      };
    });
    this.followed.set(marketId, {
      book,
      ready,
      settle,
      release: this.subscriptions.hold(marketId),
    });
    return ready;
  }

  unfollow(marketId: string, why = new Error(`${marketId} is no longer followed`)): void {
    const market = this.followed.get(marketId);
    if (!market) return;
    this.followed.delete(marketId);
    market.book.isCurrent = false;
    market.release();
    market.settle(why);
  }

  unfollowAll(): void {
    for (const marketId of this.followed.keys()) this.unfollow(marketId);
  }

  /** Gives up on the books that have never had a snapshot, and says whether there were any. */
  failWaiting(why: Error): boolean {
    const waiting = [...this.followed.values()].filter(({ book }) => book.outcomes.length === 0);
    for (const { book } of waiting) this.unfollow(book.marketId, why);
    return waiting.length > 0;
  }

  connected(): void {
    this.subscriptions.renew();
  }

  disconnected(): void {
    for (const marketId of this.followed.keys()) this.markStale(marketId);
  }

  receive(message: ServerMessage): void {
    const { subscriptions } = this;
    if (message.type === 'heartbeat') subscriptions.compare(message.seq);
    const market = 'marketId' in message && this.followed.get(message.marketId ?? '');
    if (!market) return;

    const { book } = market;
    switch (message.type) {
      case 'book_snapshot':
        subscriptions.startAt(book.marketId, message.seq);
        book.apply(message);
        market.settle();
        break;
      case 'book_update':
        if (subscriptions.advance(book.marketId, message.seq)) book.apply(message);
        break;
      case 'trade':
        subscriptions.advance(book.marketId, message.seq);
        break;
      case 'error':
        // After any other error, the heartbeats find the snapshot missing and ask again.
        if (message.code === 'not_found' || message.code === 'limit_reached') {
          this.unfollow(book.marketId, new Error(message.message));
        }
        break;
      default:
    }
  }

  private markStale(marketId: string): void {
    const book = this.followed.get(marketId)?.book;
    if (!book?.isCurrent) return;
    book.isCurrent = false;
    this.onStale(marketId);
  }
}
