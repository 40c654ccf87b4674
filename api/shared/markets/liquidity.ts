import { MIN_LIQUIDITY } from '../limits.ts';
import { min, ONE, type Micros } from '../money.ts';

/**
 * The least provision beside so many others. It doubles with every ten, so that small ones cannot
 * take all of a pool's places.
 */
export const leastProvision = (others: number): Micros =>
  MIN_LIQUIDITY * 2n ** BigInt(Math.floor(others / 10));

/** How far a purchase from the pool alone raises a price, fees aside. For display. */
export function poolPriceMove(price: Micros, amount: Micros, liquidityParameter: Micros): Micros {
  const part = -Math.expm1(-Number(amount) / Number(liquidityParameter));
  return BigInt(Math.round(Number(ONE - price) * part));
}

/** The part of a pool that an amount would become. For display. */
export function poolShareFor(amount: Micros, prices: Micros[], liquidityParameter: Micros): Micros {
  const depth = Number(amount) / -Math.log(Number(prices.reduce(min)) / Number(ONE));
  return BigInt(Math.round((Number(ONE) * depth) / (depth + Number(liquidityParameter))));
}
