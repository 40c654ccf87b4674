import { MIN_LIQUIDITY } from '../limits.ts';
import { ONE, type Micros } from '../money.ts';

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
