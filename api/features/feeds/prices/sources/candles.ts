// A source's one-minute candles, and the price that they give for a time.
import type { Coin } from '../../../../shared/markets/coins.ts';
import { MINUTES_TRIED } from '../../../../shared/markets/price-markets.ts';
import { MINUTE, type Time } from '../../../../shared/time.ts';

export interface Candle {
  /** When its minute begins. */
  minute: Time;
  close: number;
  /** A source may fill a quiet minute with the close before it. */
  hasTrades: boolean;
}

export interface Candles {
  /** Oldest first. The newest may be unfinished. */
  rows: Candle[];
  /** Of the time before this, the reply tells nothing. */
  knownFrom: Time;
}

export interface PriceSource {
  name: string;
  /** How far past `from` one reply is sure to reach. */
  reachMs: number;
  /** Throws an `UnreachableError` or an `UnreadableError`. */
  fetch: (coin: Coin, from: Time, now: Time, stopping: AbortSignal) => Promise<Candles>;
}

export type Reading = { price: number; minute: Time } | { missing: string };

/**
 * Undefined while the source has yet to tell. A candle counts once a later one exists, since by our
 * clock alone a source that lags would pass off half a minute as the whole.
 */
export function readingAt({ rows, knownFrom }: Candles, time: Time): Reading | undefined {
  if (time < knownFrom) return { missing: 'its history no longer reaches that far back' };
  const newest = rows.at(-1)?.minute ?? -Infinity;
  const tooLate = time + MINUTES_TRIED * MINUTE;
  const first = rows.find(({ minute, hasTrades }) => hasTrades && minute >= time);
  if (first && first.minute < tooLate) {
    return first.minute < newest ? { price: first.close, minute: first.minute } : undefined;
  }
  return newest >= tooLate
    ? { missing: `it had no trade for ${MINUTES_TRIED} minutes` }
    : undefined;
}

export interface LatestPrice {
  price: number;
  at: Time;
}

export function latestOf({ rows }: Candles, now: Time): LatestPrice | undefined {
  const last = rows.findLast(({ hasTrades }) => hasTrades);
  return last && { price: last.close, at: Math.min(last.minute + MINUTE, now) };
}
