// Practice mode's prices: a random walk that every process draws alike, and no trader can foresee.
import { createHash } from 'node:crypto';
import type { Coin } from '../../../../shared/markets/coins.ts';
import { sourceNames } from '../../../../shared/markets/price-markets.ts';
import { HOUR, MINUTE, type Time } from '../../../../shared/time.ts';
import type { PriceSource } from './candles.ts';

const STEP_MS = 10_000;
/** The walk comes back to its level every 2^18 steps, which is a month. */
const SCALES = 18;
const HOURLY_VOLATILITY = 0.005;
const REACH_MS = HOUR;
/** The second source is dearer by this part, as one exchange is often a little above another. */
const PREMIUM = 0.00004;
const DIGITS = 7;
const LEVELS: Record<Coin, number> = {
  BTC: 90_000,
  ETH: 3_000,
  SOL: 150,
  XRP: 2,
  DOGE: 0.2,
  ADA: 0.5,
  LINK: 15,
  LTC: 90,
};

/** With a mean of 0 and a variance of 1. */
function noise(seed: string): number {
  const uniform = createHash('sha256').update(seed).digest().readUInt32BE() / 2 ** 32;
  return (uniform - 0.5) * Math.sqrt(12);
}

/** Lévy's construction of Brownian motion, which gives any moment without those before it. */
function priceAt(secret: string, coin: Coin, time: Time): number {
  const step = Math.floor(time / STEP_MS);
  let walk = 0;
  for (let scale = 1; scale <= SCALES; scale++) {
    const width = 2 ** scale;
    const tent = 1 - Math.abs((2 * (step % width)) / width - 1);
    const height = noise(`${secret}/${coin}/${scale}/${Math.floor(step / width)}`);
    walk += (tent * height * Math.sqrt(width)) / 2;
  }
  return LEVELS[coin] * Math.exp(walk * HOURLY_VOLATILITY * Math.sqrt(STEP_MS / HOUR));
}

/** About how likely the walk is to end higher than `target`, so many milliseconds on. */
export function simulatedChanceAbove(price: number, target: number, inMs: number): number {
  const deviations = Math.log(price / target) / (HOURLY_VOLATILITY * Math.sqrt(inMs / HOUR));
  // The logistic curve that is nearest to the normal distribution.
  return 1 / (1 + Math.exp(-1.702 * deviations));
}

export function simulatedSources(secret: string): PriceSource[] {
  return sourceNames(true).map((name, index) => ({
    name,
    reachMs: REACH_MS,
    fetch(coin, from, now) {
      const length = Math.floor(Math.min(now - from, REACH_MS) / MINUTE) + 1;
      const rows = Array.from({ length }, (_, offset) => {
        const minute = from + offset * MINUTE;
        const price = priceAt(secret, coin, Math.min(minute + MINUTE - 1, now));
        const close = Number((price * (1 + index * PREMIUM)).toPrecision(DIGITS));
        return { minute, close, hasTrades: true };
      });
      return Promise.resolve({ rows, knownFrom: from });
    },
  }));
}
