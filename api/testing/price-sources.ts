// Stands in for Coinbase's and Kraken's candles on loopback, as their documentation describes them.
import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { afterAll, beforeAll } from 'vitest';
import { MINUTE, type Time } from '../shared/time.ts';

const KRAKEN_PAIRS: Record<string, string> = { XBTUSD: 'XXBTZUSD', ETHUSD: 'XETHZUSD' };
const startOfMinute = (time: Time): Time => time - (time % MINUTE);

export class StandInExchange {
  /** Of the minute that begins at a time. Null for one with no trade. */
  closeAt: (minute: Time) => number | null = () => 100;
  /** How far its candles are behind the clock. */
  lagMs = 0;
  /** Answers in its place while it is set. */
  fault: ((response: ServerResponse) => unknown) | undefined;
  /** An unfinished minute shows a price far from its close, so that believing it shows too. */
  unfinishedIsWild = true;
  requests = 0;

  candle(minute: Time, now: Time) {
    const final = this.closeAt(minute);
    if (final === null || minute > now - this.lagMs) return null;
    const showsClose = !this.unfinishedIsWild || minute + MINUTE <= now - this.lagMs;
    const close = showsClose ? final : final * (minute % (7 * MINUTE) < 3 * MINUTE ? 2 : 0.5);
    return { time: minute / 1000, low: close * 0.9, open: close * 0.95, close, high: close * 1.1 };
  }
}

function minutesBetween(from: Time, to: Time): Time[] {
  return Array.from({ length: Math.max(0, (to - from) / MINUTE + 1) }, (_, n) => from + n * MINUTE);
}

function coinbaseReply(exchange: StandInExchange, { searchParams: query }: URL, now: Time) {
  const [start, end] = ['start', 'end'].map((name) => Date.parse(query.get(name) ?? ''));
  // The two count only together.
  const [from, to] = start && end ? [start, end] : [now - 299 * MINUTE, now];
  if (query.get('granularity') !== '60' || to - from > 300 * MINUTE || from > now) {
    return { status: 400, body: { message: 'Invalid granularity or range' } };
  }
  // Some rows may precede the start.
  const body = minutesBetween(startOfMinute(from) - 2 * MINUTE, startOfMinute(to))
    .flatMap((minute) => exchange.candle(minute, now) ?? [])
    .map(({ time, low, high, open, close }) => [time, low, high, open, close, 1.5])
    .reverse()
    .slice(0, 300);
  return { status: 200, body };
}

function krakenReply(exchange: StandInExchange, { searchParams: query }: URL, now: Time) {
  const key = KRAKEN_PAIRS[query.get('pair') ?? ''];
  if (!key) return { status: 200, body: { error: ['EQuery:Unknown asset pair'] } };
  const current = startOfMinute(now - exchange.lagMs);
  const asked = startOfMinute(Number(query.get('since')) * 1000) + MINUTE;
  // It keeps 720 minutes, and gives the unfinished one whatever is asked.
  const from = Math.min(Math.max(asked, current - 719 * MINUTE), current);
  let before = 1;
  const rows = minutesBetween(from, current).map((minute) => {
    const traded = exchange.candle(minute, now);
    const { open, high, low, close } = traded ?? {
      open: before,
      high: before,
      low: before,
      close: before,
    };
    before = close;
    const prices = [open, high, low, close, traded ? close : 0].map((price) => price.toFixed(5));
    return [minute / 1000, ...prices, traded ? '1.50000000' : '0.00000000', traded ? 12 : 0];
  });
  return { status: 200, body: { error: [], result: { [key]: rows, last: current / 1000 - 60 } } };
}

export class PriceSources {
  coinbase = new StandInExchange();
  kraken = new StandInExchange();
  now: () => Time = Date.now;
  /** Filled in once it listens. */
  readonly env = { HUNCH_PRICE_MARKETS: 'BTC', HUNCH_COINBASE_URL: '', HUNCH_KRAKEN_URL: '' };

  private readonly server = createServer((request, response) => {
    const url = new URL(request.url!, this.env.HUNCH_COINBASE_URL);
    const isKraken = url.pathname === '/0/public/OHLC';
    if (!isKraken && !/^\/products\/(BTC|ETH)-USD\/candles$/.test(url.pathname)) {
      return void response.writeHead(404).end('{"message":"NotFound"}');
    }
    const exchange = isKraken ? this.kraken : this.coinbase;
    exchange.requests += 1;
    if (exchange.fault) return void exchange.fault(response);
    const { status, body } = (isKraken ? krakenReply : coinbaseReply)(exchange, url, this.now());
    response.writeHead(status, { 'Content-Type': 'application/json' }).end(JSON.stringify(body));
  });

  async start(): Promise<void> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    const url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
    Object.assign(this.env, { HUNCH_COINBASE_URL: url, HUNCH_KRAKEN_URL: url });
  }

  stop(): void {
    this.server.close().closeAllConnections();
  }

  /** Both work again, with a price that never moves. */
  reset(): void {
    [this.coinbase, this.kraken] = [new StandInExchange(), new StandInExchange()];
  }
}

/** Call it before `useHunch`, and give that its `env`. */
export function usePriceSources(): PriceSources {
  const sources = new PriceSources();
  beforeAll(() => sources.start());
  afterAll(() => sources.stop());
  return sources;
}
