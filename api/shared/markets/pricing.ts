import { at } from '../invariant.ts';
import { CENT, ONE, sum, type Micros } from '../money.ts';
import type { Position } from './trading.ts';

export interface Level {
  price: Micros;
  shares: Micros;
}

export interface Depth {
  bids: Level[];
  asks: Level[];
}

const POOL_DEPTH_LEVELS = 10;

export function priceOf(position: Position, probability: Micros): Micros {
  return position === 'yes' ? probability : ONE - probability;
}

/** What so many shares of each outcome are worth at these prices, rounded down. */
export function worthAt(shares: Micros[], prices: Micros[]): Micros {
  return sum(shares.map((held, outcome) => held * at(prices, outcome))) / ONE;
}

/** A taker's fee on shares that trade at one price, rounded up. */
export function feeOn(shares: Micros, price: Micros, rate: Micros): Micros {
  return (rate * shares * price * (ONE - price) + ONE ** 3n - 1n) / ONE ** 3n;
}

const logit = (price: Micros): number => Math.log(Number(price) / Number(ONE - price));

/**
 * The pool's curve cut at whole cents, best first: each level holds the shares that move the price
 * from the level before to this one. It is for display; fills come from the engine.
 */
export function poolDepth(probability: Micros, liquidityParameter: Micros): Depth {
  const start = probability < 1n ? 1n : probability >= ONE ? ONE - 1n : probability;

  function walk(first: Micros, step: Micros): Level[] {
    const levels: Level[] = [];
    let previous = start;
    for (let price = first; price > 0n && price < ONE; price += step) {
      const shares = Number(liquidityParameter) * Math.abs(logit(price) - logit(previous));
      if (levels.push({ price, shares: BigInt(Math.floor(shares)) }) === POOL_DEPTH_LEVELS) break;
      previous = price;
    }
    return levels;
  }

  return {
    bids: walk(((start - 1n) / CENT) * CENT, -CENT),
    asks: walk((start / CENT + 1n) * CENT, CENT),
  };
}

/** About how many shares the pool buys while their price falls from one level to another. */
export function poolSharesBetween(from: Micros, to: Micros, liquidityParameter: Micros): Micros {
  return BigInt(Math.floor(Number(liquidityParameter) * (logit(from) - logit(to))));
}

/** About where a price ends once the pool alone has bought so many shares. */
export function poolPriceAfterSale(
  from: Micros,
  shares: Micros,
  liquidityParameter: Micros,
): Micros {
  const after = logit(from) - Number(shares) / Number(liquidityParameter);
  return BigInt(Math.floor(Number(ONE) / (1 + Math.exp(-after))));
}

/** About what the pool alone pays for so many shares, starting from a price. */
export function poolProceeds(from: Micros, shares: Micros, liquidityParameter: Micros): Micros {
  const depth = Number(liquidityParameter);
  const fall = (Number(from) / Number(ONE)) * Math.expm1(-Number(shares) / depth);
  return BigInt(Math.floor(-depth * Math.log1p(fall)));
}
