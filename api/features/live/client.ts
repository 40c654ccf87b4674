import { RateLimiterMemory } from 'rate-limiter-flexible';
import { z } from 'zod';
import { encodeMessage, type Socket, type SocketListener } from '../../http/sockets.ts';
import { resourceId } from '../../shared/endpoints/fields.ts';
import { HunchError, type ErrorCode } from '../../shared/errors.ts';
import { MAX_SUBSCRIPTIONS } from '../../shared/limits.ts';
import type { ClientMessage, ServerMessage } from '../../shared/live.ts';
import { Subscription, type BookStream } from './book-stream.ts';
import type { UpdateStream } from './update-stream.ts';

/** For one socket. Each message counts once, or once for each market that it names. */
const ALLOWANCE = { points: 5 * MAX_SUBSCRIPTIONS, duration: 10 };
const POLICY_VIOLATION = 1008;

const clientMessage: z.ZodType<ClientMessage> = z.object({
  type: z.enum(['subscribe', 'unsubscribe']),
  markets: z.array(resourceId).max(MAX_SUBSCRIPTIONS),
});

function read(text: string): ClientMessage | undefined {
  try {
    return clientMessage.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** One socket's side of the conversation: what it asks to follow, and its heartbeat. */
export class Client implements SocketListener {
  private readonly subscriptions = new Map<string, Subscription>();
  private readonly allowance = new RateLimiterMemory(ALLOWANCE);

  constructor(
    private readonly socket: Socket,
    private readonly books: BookStream,
    private readonly comments: UpdateStream,
    private readonly onClose: () => void,
  ) {}

  message(text: string): void {
    const message = read(text);
    const count = Math.max(message?.markets.length ?? 0, 1);
    this.socket.countMessages(count);
    this.allowance.consume('', count).then(
      () => this.obey(message),
      () => this.socket.close(POLICY_VIOLATION, 'Too many messages'),
    );
  }

  beat(): void {
    const latest = [...this.subscriptions].flatMap(([marketId, { seq }]) =>
      seq === undefined ? [] : [[marketId, seq] as const],
    );
    this.send({ type: 'heartbeat', seq: Object.fromEntries(latest) });
  }

  closed(): void {
    for (const marketId of this.subscriptions.keys()) this.unsubscribe(marketId);
    this.onClose();
  }

  private obey(message: ClientMessage | undefined): void {
    if (!message) {
      const shape = '{"type": "subscribe" or "unsubscribe", "markets": [ids]}';
      this.complain('invalid', `Send ${shape}, with at most ${MAX_SUBSCRIPTIONS} ids.`);
      return;
    }
    for (const marketId of new Set(message.markets)) {
      this.unsubscribe(marketId);
      if (message.type === 'subscribe') this.subscribe(marketId);
    }
  }

  private subscribe(marketId: string): void {
    if (this.subscriptions.size >= MAX_SUBSCRIPTIONS) {
      const message = `A socket follows at most ${MAX_SUBSCRIPTIONS} markets.`;
      this.complain('limit_reached', message, marketId);
      return;
    }
    const subscription = new Subscription(this.socket, marketId);
    this.subscriptions.set(marketId, subscription);
    this.comments.join(marketId, this.socket);
    this.books.join(subscription).catch((error: unknown) => {
      if (this.subscriptions.get(marketId) === subscription) this.unsubscribe(marketId);
      if (error instanceof HunchError) this.complain(error.code, error.message, marketId);
      else this.complain('internal', 'The book could not be read.', marketId);
    });
  }

  private unsubscribe(marketId: string): void {
    const subscription = this.subscriptions.get(marketId);
    if (subscription) this.books.leave(subscription);
    this.comments.leave(marketId, this.socket);
    this.subscriptions.delete(marketId);
  }

  private complain(code: ErrorCode, message: string, marketId?: string): void {
    this.send({ type: 'error', code, message, marketId });
  }

  private send(message: ServerMessage): void {
    this.socket.send([encodeMessage(message)]);
  }
}
