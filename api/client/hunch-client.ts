import { createClient, type Client } from '../shared/client/http.ts';
import { LiveSocket, type ConnectionStatus } from '../shared/client/live-socket.ts';
import type { ServerMessage } from '../shared/live.ts';
import { MINUTE } from '../shared/time.ts';
import { Books } from './books.ts';
import { createFillLog, type FillLog, type FillOptions } from './fill-log.ts';
import { socketSending } from './keyed-socket.ts';
import type { LocalBook } from './local-book.ts';
import { fetchWithRetries } from './retry.ts';

export interface HunchOptions {
  /** Where Hunch is served, such as `https://hunch.example`. */
  url: string;
  /** An API key. Without one, the client reads what is public. */
  key?: string;
  /** How long one try of a call may take. */
  timeoutMs?: number;
  /** For how long a call is tried again. */
  retryForMs?: number;
  /** The pause between tries to connect the socket. */
  reconnectMs?: number;
  /** How long without a heartbeat means that the socket is lost. */
  silenceMs?: number;
  /** Each message of the socket, once the books have taken it in. Some may be lost. */
  onMessage?: (message: ServerMessage) => void;
  /** Messages about this market may have been lost. Its book mends itself. */
  onGap?: (marketId: string) => void;
  /** What went wrong in the background. The client goes on trying. */
  onError?: (error: unknown) => void;
}

const DEFAULTS = { timeoutMs: 20_000, retryForMs: 30_000, reconnectMs: 1_000 };
const SNAPSHOT_TIMEOUT_MS = MINUTE;

function originOf(url: string): string {
  if (/^https?:\/\//i.test(url) && URL.canParse(url)) return new URL(url).origin;
  throw new TypeError(`url must be like https://hunch.example, and is "${url}"`);
}

function headersFor(key: string | undefined): Record<string, string> {
  if (key === undefined) return {};
  if (/^[!-~]+$/.test(key.trim())) return { Authorization: `Bearer ${key.trim()}` };
  throw new TypeError('key is empty, or holds characters that no API key has');
}

/** Hunch for a program: every route, typed and retried, and copies of its books and fills. */
export class HunchClient {
  readonly call: Client['call'];
  readonly page: Client['page'];
  private readonly socket: LiveSocket;
  private readonly books: Books;
  private readonly fillLogs = new Set<FillLog>();
  private closing = new AbortController();

  constructor(private readonly options: HunchOptions) {
    const { timeoutMs = DEFAULTS.timeoutMs, retryForMs = DEFAULTS.retryForMs } = options;
    const { reconnectMs: retryMs = DEFAULTS.reconnectMs, silenceMs } = options;
    const origin = originOf(options.url);
    const headers = headersFor(options.key);

    ({ call: this.call, page: this.page } = createClient((path, init) => {
      const all = { ...Object.fromEntries(new Headers(init.headers)), ...headers };
      return fetchWithRetries(origin + path, { ...init, headers: all }, { timeoutMs, retryForMs });
    }));

    const WebSocket = socketSending(headers, (status) => {
      if (status === 429 || status >= 500) return;
      const what = status === 401 ? 'API key' : 'socket';
      const refusal = new Error(`Hunch refused the ${what}, with status ${status}`);
      if (!this.books.failWaiting(refusal)) this.report(refusal);
    });
    this.socket = new LiveSocket(
      { url: `${origin.replace('http', 'ws')}/ws`, WebSocket, retryMs, silenceMs },
      {
        onStatus: (status) => this.changeStatus(status),
        onMessage: (message) => this.receive(message),
      },
    );
    this.books = new Books(
      (message) => this.socket.send(message),
      (marketId) => options.onGap?.(marketId),
    );
  }

  /** Resolves once the book has its first snapshot. */
  followBook(marketId: string): Promise<LocalBook> {
    this.connect();
    return this.books.follow(marketId, SNAPSHOT_TIMEOUT_MS);
  }

  unfollowBook(marketId: string): void {
    this.books.unfollow(marketId);
  }

  /** Resolves once the list has caught up. */
  async followFills({ after, onFill = () => undefined }: FillOptions = {}): Promise<FillLog> {
    const { signal } = this.closing;
    after ??= (await this.call('GET /api/fills', { limit: 1 }, { signal }))[0]?.id ?? '0';
    const log = createFillLog(this, { after, onFill }, signal);
    await log.catchUp();
    signal.throwIfAborted();
    this.fillLogs.add(log);
    if (this.socket.status === 'open') this.readFills();
    else this.connect();
    return log;
  }

  /** Stops following everything. Nothing reconnects until something is followed again. */
  close(): void {
    this.closing.abort();
    this.closing = new AbortController();
    this.fillLogs.clear();
    this.books.unfollowAll();
    this.socket.close();
  }

  private connect(): void {
    if (this.socket.status === 'closed') this.socket.open();
  }

  private changeStatus(status: ConnectionStatus): void {
    if (status !== 'open') {
      this.books.disconnected();
      return;
    }
    this.books.connected();
    this.readFills();
  }

  private receive(message: ServerMessage): void {
    this.books.receive(message);
    if (message.type === 'fill') this.readFills(message.id);
    if (message.type === 'heartbeat') this.readFills();
    this.options.onMessage?.(message);
  }

  /** With an id, only for the logs that have not yet reached it. */
  private readFills(upTo?: string): void {
    const { signal } = this.closing;
    for (const log of this.fillLogs) {
      if (upTo !== undefined && upTo <= log.lastId) continue;
      log.catchUp().catch((error: unknown) => {
        if (!signal.aborted) this.report(error);
      });
    }
  }

  private report(error: unknown): void {
    (this.options.onError ?? console.error)(error);
  }
}
