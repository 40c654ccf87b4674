// The two exchanges' public candles. They differ in the order of both their rows and their columns.
import { z } from 'zod';
import type { PriceSourceUrls } from '../../../../platform/config/settings.ts';
import { UnreadableError } from '../../../../platform/sheets/unreadable.ts';
import type { Coin } from '../../../../shared/markets/coins.ts';
import { MINUTES_TRIED, sourceNames } from '../../../../shared/markets/price-markets.ts';
import { MINUTE, toIso, type Time } from '../../../../shared/time.ts';
import { downloadText, UnreachableError, type Caller } from '../../download.ts';
import type { Candle, PriceSource } from './candles.ts';

const MAX_REPLY_MB = 1;
const MAX_ERROR_LENGTH = 200;
/** Coinbase refuses to be asked for more. */
const COINBASE_ROWS = 300;
/** Kraken keeps no more, whatever is asked. */
const KRAKEN_ROWS = 720;
const KRAKEN_SYMBOLS: Partial<Record<Coin, string>> = { BTC: 'XBT', DOGE: 'XDG' };
const [COINBASE, KRAKEN] = sourceNames(false);

const minuteStart = z
  .int()
  .multipleOf(60)
  .transform((seconds) => seconds * 1000);
const price = z.number().positive();
const priceText = z.string().transform(Number).pipe(price);

/** A candle whose close is outside its range has its columns in another order than we think. */
const candleList = <Row extends Candle & { low: number; high: number }>(
  row: z.ZodType<Row>,
): z.ZodType<Candle[]> =>
  z
    .array(row.refine(({ low, close, high }) => low <= close && close <= high))
    .transform((rows) => rows.toSorted((a, b) => a.minute - b.minute));

const coinbaseReply = candleList(
  z
    .tuple([minuteStart, price, price, price, price], z.unknown())
    .transform(([minute, low, high, , close]) => ({ minute, low, high, close, hasTrades: true })),
);

const krakenRows = candleList(
  z
    .tuple([
      minuteStart,
      priceText,
      priceText,
      priceText,
      priceText,
      z.string(),
      z.string(),
      z.int(),
    ])
    .transform(([minute, , high, low, close, , , trades]) => ({
      minute,
      low,
      high,
      close,
      hasTrades: trades > 0,
    })),
);

const krakenReply = z.object({
  error: z.array(z.string()),
  result: z.record(z.string(), z.unknown()).default({}),
});

function shaped<Shape>(schema: z.ZodType<Shape>, value: unknown): Shape {
  const { data, success } = schema.safeParse(value);
  if (!success) throw new UnreadableError('Its reply is not a list of one-minute candles.');
  return data;
}

async function fetchJson(url: string, caller: Caller): Promise<unknown> {
  const text = await downloadText(url, MAX_REPLY_MB, caller);
  try {
    return JSON.parse(text);
  } catch {
    throw new UnreadableError('Its reply is not JSON.');
  }
}

function coinbase(baseUrl: string, site: Caller['site']): PriceSource {
  const spanMs = (COINBASE_ROWS - 1) * MINUTE;
  return {
    name: COINBASE,
    reachMs: spanMs,
    async fetch(coin, from, now, stopping) {
      const end = toIso(Math.min(from + spanMs, now));
      const query = new URLSearchParams({ granularity: '60', start: toIso(from), end });
      const url = `${baseUrl}/products/${coin}-USD/candles?${query.toString()}`;
      const rows = shaped(coinbaseReply, await fetchJson(url, { site, stopping }));
      return { rows, knownFrom: from };
    },
  };
}

/** A reply about as long as Kraken's history may have lost the minutes before its first. */
function krakenKnownFrom(rows: Candle[], from: Time): Time {
  const [oldest, newest] = [rows.at(0)?.minute ?? from, rows.at(-1)?.minute ?? from];
  return newest - oldest >= (KRAKEN_ROWS - MINUTES_TRIED) * MINUTE ? oldest : from;
}

function kraken(baseUrl: string, site: Caller['site']): PriceSource {
  return {
    name: KRAKEN,
    reachMs: Infinity,
    async fetch(coin, from, _now, stopping) {
      const pair = `${KRAKEN_SYMBOLS[coin] ?? coin}USD`;
      // It gives the minutes after `since`.
      const since = String((from - MINUTE) / 1000);
      const query = new URLSearchParams({ pair, interval: '1', since });
      const url = `${baseUrl}/0/public/OHLC?${query.toString()}`;
      const { error, result } = shaped(krakenReply, await fetchJson(url, { site, stopping }));
      // It refuses with status 200, and marks a mere warning with a W.
      const refusal = error.find((message) => !message.startsWith('W'));
      if (refusal)
        throw new UnreachableError(`It answered "${refusal.slice(0, MAX_ERROR_LENGTH)}".`);
      // The rows are under its own name for the pair, such as XXBTZUSD.
      const rows = shaped(krakenRows, Object.values(result).find(Array.isArray));
      return { rows, knownFrom: krakenKnownFrom(rows, from) };
    },
  };
}

export function exchanges(urls: PriceSourceUrls, site: Caller['site']): PriceSource[] {
  return [coinbase(urls.coinbase, site), kraken(urls.kraken, site)];
}
