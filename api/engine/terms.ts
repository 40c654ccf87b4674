import type { Position, Side } from '../shared/markets/trading.ts';
import { ONE, sum, type Micros } from '../shared/money.ts';
import type { MarketCore } from './types.ts';

/** YES or NO on an outcome. */
export interface Claim {
  outcome: number;
  position: Position;
}

/** Books are kept in terms of YES: to buy YES or sell NO is to bid, and the reverse is to ask. */
export type BookSide = 'bid' | 'ask';

export const isBinary = (core: MarketCore): boolean => core.reserves.length === 2;
export const opposite = (side: BookSide): BookSide => (side === 'bid' ? 'ask' : 'bid');

/** The sign of the YES shares that a side receives. */
export const signOf = (side: BookSide): bigint => (side === 'bid' ? 1n : -1n);

export function bookSideOf(side: Side, position: Position): BookSide {
  return (side === 'buy') === (position === 'yes') ? 'bid' : 'ask';
}

/** A claim as it is traded. Two outcomes share one book, that of the first. */
export function asTraded(core: MarketCore, { outcome, position }: Claim): Claim {
  if (!isBinary(core) || outcome === 0) return { outcome, position };
  return { outcome: 0, position: position === 'yes' ? 'no' : 'yes' };
}

/** A claim as it is held. With two outcomes, NO on one is YES on the other. */
export function asHeld(core: MarketCore, { outcome, position }: Claim): Claim {
  if (!isBinary(core) || position === 'yes') return { outcome, position };
  return { outcome: 1 - outcome, position: 'yes' };
}

/** Turns the dollars for `shares` of YES into those for as many of `position`, and back again. */
export function amountIn(position: Position, shares: Micros, amount: Micros): Micros {
  return position === 'yes' ? amount : shares - amount;
}

export const divideUp = (a: bigint, b: bigint): bigint => (a + b - 1n) / b;

/** What shares cost at a price, rounded up. */
export const costAt = (shares: Micros, price: Micros): Micros => divideUp(shares * price, ONE);

/** Divides a total by weights, to the last millionth. */
export function apportion(total: Micros, weights: Micros[]): Micros[] {
  let [left, weightLeft] = [total, sum(weights)];
  return weights.map((weight) => {
    const part = weight === 0n ? 0n : (weight * left) / weightLeft;
    left -= part;
    weightLeft -= weight;
    return part;
  });
}
