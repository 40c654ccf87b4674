import { at } from '../shared/invariant.ts';
import type { Position } from '../shared/markets/trading.ts';
import { min, ONE, sum, type Micros } from '../shared/money.ts';

/**
 * `whole + part` millionths. Reserves outgrow a double, so their bulk stays an integer and only a
 * correction of a few times `b` is ever rounded.
 */
interface Real {
  whole: Micros;
  part: number;
}

/** An LMSR pool. Quantities are signed: shares leaving the pool and cash entering are positive. */
export interface Pool {
  b: number;
  reserves: Micros[];
  /** `-b ln Σ exp(-r/b)` as of the last whole trade. No trade may lower it. */
  worth: Real;
}

/** More shares than any order or market can hold. */
const COUNTLESS: Micros = 2n ** 80n;

const exactly = (whole: Micros): Real => ({ whole, part: 0 });
const ceil = (value: number): Micros => BigInt(Math.ceil(value));
export const fraction = (price: Micros): number => Number(price) / Number(ONE);

/** The most by which doubles can misjudge a change in the pool's worth, in millionths. */
const floatError = (b: number, outcomes: number): number => b * (outcomes + 16) * Number.EPSILON;

/** `-b ln Σ exp(-r/b)`: the one reserve that would weigh as much as these do together. */
function softMinimum(b: number, reserves: Micros[]): Real {
  const least = reserves.reduce(min);
  let weight = 0;
  for (const reserve of reserves) weight += Math.exp(Number(least - reserve) / b);
  return { whole: least, part: -b * Math.log(weight) };
}

/** Seen from one outcome, any pool has two reserves: one of YES and one of NO. */
function reserveOf({ b, reserves }: Pool, outcome: number, position: Position): Real {
  if (position === 'yes') return exactly(at(reserves, outcome));
  return softMinimum(b, reserves.toSpliced(outcome, 1));
}

export function poolFromReserves(b: number, reserves: Micros[]): Pool {
  return { b, reserves, worth: softMinimum(b, reserves) };
}

/** The deepest pool at these prices that cannot lose more than `liquidity`. */
export function openPool(liquidity: Micros, prices: Micros[]): Pool {
  return deepestPool(
    prices.map(() => liquidity),
    prices,
  );
}

const surprise = (price: Micros): number => -Math.log(fraction(price));

/** The fewest shares with which a pool of this depth shows these prices. */
export function reservesAtPrices(b: number, prices: Micros[]): Micros[] {
  const error = floatError(b, prices.length);
  return prices.map((price) => ceil(b * surprise(price) + error));
}

/** The deepest pool at these prices that so many shares of each outcome can stock. */
export function deepestPool(shares: Micros[], prices: Micros[]): Pool {
  const deepest = Math.min(
    ...prices.map((price, outcome) => Number(at(shares, outcome)) / surprise(price)),
  );
  const b = Math.floor(deepest - 4 * floatError(deepest, prices.length));
  return poolFromReserves(b, reservesAtPrices(b, prices));
}

/** An outcome's price between trades, in millionths and unrounded. */
export function exactPrice({ b, reserves, worth }: Pool, outcome: number): number {
  return Number(ONE) * Math.exp((Number(worth.whole - at(reserves, outcome)) + worth.part) / b);
}

/** Every outcome's price, rounded by largest remainder so that they sum to exactly $1. */
export function roundedPrices(pool: Pool): Micros[] {
  const exact = pool.reserves.map((_, outcome) => exactPrice(pool, outcome));
  const prices = exact.map((price) => BigInt(Math.floor(price)));
  const roundedUp = exact
    .map((price, outcome) => ({ outcome, remainder: price % 1 }))
    .sort((first, second) => second.remainder - first.remainder)
    .slice(0, Number(ONE - sum(prices)));
  for (const { outcome } of roundedUp) prices[outcome] = at(prices, outcome) + 1n;
  return prices;
}

/** The reserves once `cost` has been minted into complete sets and `shares` of YES taken out. */
export function reservesAfter(pool: Pool, outcome: number, shares: Micros, cost: Micros): Micros[] {
  return pool.reserves.map((reserve, index) => reserve + cost - (index === outcome ? shares : 0n));
}

/** What `shares` of YES cost, rounded in the pool's favour. */
export function costOf(pool: Pool, outcome: number, shares: Micros): Micros {
  const { b, reserves, worth } = pool;
  const unpaid = softMinimum(b, reservesAfter(pool, outcome, shares, 0n));
  const error = floatError(b, reserves.length);
  return worth.whole - unpaid.whole + ceil(worth.part - unpaid.part + error);
}

/** The shares of a position that `cost` buys, rounded in the pool's favour. */
export function sharesFor(pool: Pool, outcome: number, position: Position, cost: Micros): Micros {
  const { b, reserves, worth } = pool;
  const wanted = reserveOf(pool, outcome, position);
  const other = reserveOf(pool, outcome, position === 'yes' ? 'no' : 'yes');
  const floor = worth.part + floatError(b, reserves.length);

  const headroom = Number(other.whole + cost - worth.whole) + (other.part - floor);
  // The pool pays a bounded sum for a position, however many shares are sold to it.
  if (headroom <= 0) return -COUNTLESS;
  const kept = floor - b * Math.log(-Math.expm1(-headroom / b));
  return wanted.whole + cost - worth.whole - ceil(kept - wanted.part);
}

/** The shares of YES that move an outcome to `price`. */
export function sharesToPrice(pool: Pool, outcome: number, price: Micros): Micros {
  const no = reserveOf(pool, outcome, 'no');
  const logOdds = Math.log(Number(price) / Number(ONE - price));
  return at(pool.reserves, outcome) - no.whole + BigInt(Math.round(pool.b * logOdds - no.part));
}

/** The reserve that gives an outcome `price`, while the pool keeps its worth. */
export function reserveAtPrice({ b, worth }: Pool, price: Micros): Micros {
  return worth.whole + BigInt(Math.round(worth.part - b * Math.log(fraction(price))));
}

/** A number of millionths that exceeds the rounding of any figure above. */
export function roundingMargin({ b, reserves }: Pool): Micros {
  return 2n + ceil(3 * floatError(b, reserves.length));
}
