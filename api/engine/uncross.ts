/**
 * With three or more outcomes, a bid for one lowers the prices of the others, maybe past their
 * resting bids; an ask does the reverse. Those orders then trade with the pool in the same step.
 * The number of sets that the pool mints (or burns) decides how much each of them takes, and what
 * that leaves for the taker. So bisect for the most sets that the taker's size and price allow.
 */
import { at } from '../shared/invariant.ts';
import { max, min, ONE, type Micros } from '../shared/money.ts';
import { fillValue, nextLive, type BookEntry } from './book.ts';
import type { Fill } from './fills.ts';
import { reserveAtPrice, roundingMargin, sharesFor, type Pool } from './pool.ts';
import { fillFromPool, poolAfter, priceFill, roomBefore, type Taker } from './taker.ts';
import { amountIn, signOf } from './terms.ts';

/** How far an outcome's orders are used: all before `entry`, and `taken` shares of that one. */
export interface Cursor {
  entry: BookEntry | undefined;
  taken: Micros;
}

/** The pool, with a cursor for each book on the taker's side of it. */
export interface Liquidity {
  pool: Pool;
  cursors: Cursor[];
}

/** The resting orders' part in minting `sets`. In `pool` they have traded and the taker has not. */
interface Crossing extends Liquidity {
  sets: Micros;
  /** The part of `sets` that their dollars, at their own prices, account for. */
  paid: Micros;
}

/** Fills each outcome's orders until its price, with `sets` minted, is no longer past them. */
function cross(from: Crossing, taker: Taker, sets: Micros): Crossing {
  const sign = signOf(taker.bookSide);
  // Filling a hair too much lets orders whose prices add up to exactly $1 meet.
  const margin = roundingMargin(from.pool);
  const reserves = [...from.pool.reserves];
  let paid = 0n;

  const cursors = from.cursors.map(({ entry, taken }, outcome) => {
    while (entry) {
      const surplus = at(reserves, outcome) - reserveAtPrice(from.pool, entry.level.price);
      const onOffer = sign * surplus + (sets - from.paid) + margin;
      if (onOffer <= 0n) break;
      if (entry.order.accountId !== taker.accountId) {
        const shares = min(onOffer, entry.order.remaining - taken);
        paid += fillValue(entry, taken + shares) - fillValue(entry, taken);
        reserves[outcome] = at(reserves, outcome) - sign * shares;
        taken += shares;
        if (taken < entry.order.remaining) break;
      }
      entry = nextLive(entry, taker.now);
      taken = 0n;
    }
    return { entry, taken };
  });

  const pool = { ...from.pool, reserves: reserves.map((reserve) => reserve + sign * paid) };
  return { pool, cursors, sets, paid: from.paid + paid };
}

/** Which of its bounds the taker would break by making up the rest of a crossing's sets. */
function brokenBound(
  { pool, sets, paid }: Crossing,
  taker: Taker,
  stop: Micros | null,
): 'price' | 'size' | undefined {
  const sign = signOf(taker.bookSide);
  const shares = sign * sharesFor(pool, taker.outcome, 'yes', sign * (sets - paid));
  const amount = amountIn(taker.position, shares, sets - paid);
  if (stop !== null && shares > roomBefore(pool, taker, stop)) return 'price';
  if (shares > taker.shares || (taker.amount !== null && amount > taker.amount)) return 'size';
  return undefined;
}

/** The largest crossing that the taker can complete, and whether `stop` is what limits it. */
function largestCrossing(
  start: Crossing,
  taker: Taker,
  stop: Micros | null,
  guess: Micros,
): { crossing: Crossing; stopped: boolean } {
  let crossing = cross(start, taker, 0n);
  let tooMany: Micros | undefined;
  let stopped = false;
  while (tooMany !== crossing.sets + 1n) {
    const sets = tooMany ? (crossing.sets + tooMany) / 2n : max(guess, 2n * crossing.sets + 1n);
    const trial = cross(crossing, taker, sets);
    const broken = brokenBound(trial, taker, stop);
    if (broken) [tooMany, stopped] = [sets, broken === 'price'];
    else crossing = trial;
  }
  return { crossing, stopped };
}

function hasMoved(before: Cursor[], after: Cursor[]): boolean {
  return after.some(({ entry, taken }, outcome) => {
    const was = at(before, outcome);
    return entry !== was.entry || taken !== was.taken;
  });
}

/** Trades with the pool, and with the orders that its other prices pass, up to `stop`. */
export function takeLiquidity(
  { pool, cursors }: Liquidity,
  taker: Taker,
  stop: Micros | null,
): Liquidity & { fill: Fill } {
  const alone = fillFromPool(pool, taker, stop);
  const sets = amountIn(taker.position, alone.shares, alone.amount);
  const start = { pool, cursors, sets: 0n, paid: 0n };

  if (cursors.some(({ entry }) => entry) && hasMoved(cursors, cross(start, taker, sets).cursors)) {
    const { crossing, stopped } = largestCrossing(start, taker, stop, sets);
    const fill = priceFill(crossing.pool, taker, stopped ? stop : null);
    // A trade of a few millionths may be too small to bear the makers' rounding. It goes alone.
    if (fill.shares > 0n && fill.amount >= 0n && fill.amount <= fill.shares) {
      return { pool: poolAfter(crossing.pool, taker, fill), cursors: crossing.cursors, fill };
    }
  }
  return { pool: poolAfter(pool, taker, alone), cursors, fill: alone };
}

/** Whether other accounts' best orders on the other outcomes make up $1 with a taker at `price`. */
export function completesSet(cursors: Cursor[], taker: Taker, price: Micros): boolean {
  const bidding = taker.bookSide === 'bid';
  let total = price;
  for (const [outcome, { entry }] of cursors.entries()) {
    if (entry && entry.order.accountId !== taker.accountId) total += entry.level.price;
    else if (!bidding && outcome !== taker.outcome) return false;
  }
  return total !== price && (bidding ? total >= ONE : total <= ONE);
}
