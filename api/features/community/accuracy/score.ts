import { groupBy } from '../../../shared/group-by.ts';
import { ONE, sum, toDecimal, type Micros } from '../../../shared/money.ts';
import type { AccuracyView } from '../../../shared/views.ts';

/** What a market's prices said, and which outcome then won. */
export interface Forecast {
  prices: Micros[];
  winner: number;
}

/** That something would happen, as likely as its price. */
interface Claim {
  price: Micros;
  cameTrue: boolean;
}

const BUCKET = ONE / 10n;

/** Halved, so that two outcomes give the usual score of one yes-or-no forecast. */
function brierScore(chances: number[], winner: number): number {
  const errors = chances.map((chance, outcome) => (chance - Number(outcome === winner)) ** 2);
  return errors.reduce((a, b) => a + b) / 2;
}

function mean(scores: number[]): number | null {
  if (scores.length === 0) return null;
  return Number((scores.reduce((a, b) => a + b) / scores.length).toFixed(6));
}

/** The second of two outcomes only mirrors the first, and would count the market twice. */
function claimsOf({ prices, winner }: Forecast): Claim[] {
  const told = prices.length === 2 ? prices.slice(0, 1) : prices;
  return told.map((price, outcome) => ({ price, cameTrue: outcome === winner }));
}

export function bucketsOf(all: Claim[]): AccuracyView['buckets'] {
  const byPercent = groupBy(all, ({ price }) => Number((price + BUCKET / 2n) / BUCKET) * 10);
  const buckets = [...byPercent].map(([percent, claims]) => ({
    percent,
    count: claims.length,
    cameTrue: claims.filter(({ cameTrue }) => cameTrue).length,
    averagePrice: toDecimal(sum(claims.map(({ price }) => price)) / BigInt(claims.length)),
  }));
  return buckets.sort((a, b) => a.percent - b.percent);
}

export function score(forecasts: Forecast[]): AccuracyView {
  const scoreOf = (chanceOf: (price: Micros, outcomeCount: number) => number): number | null =>
    mean(
      forecasts.map(({ prices, winner }) =>
        brierScore(
          prices.map((price) => chanceOf(price, prices.length)),
          winner,
        ),
      ),
    );
  return {
    marketCount: forecasts.length,
    brierScore: scoreOf((price) => Number(price) / Number(ONE)),
    evenOddsScore: scoreOf((_, outcomeCount) => 1 / outcomeCount),
    buckets: bucketsOf(forecasts.flatMap(claimsOf)),
  };
}
