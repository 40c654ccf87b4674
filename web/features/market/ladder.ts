import { priceOf } from '#shared/markets/pricing';
import type { Position } from '#shared/markets/trading';
import { fromDecimal, max, min, ONE, type Micros } from '#shared/money';
import type { BookView, LevelView } from '#shared/views';

export interface LadderRow {
  price: Micros;
  /** The shares of the orders that rest at this price. */
  resting: Micros;
  /** The shares that the pool trades on the way here from the row before. */
  pool: Micros;
  /** Both again, summed from the best price to this one. */
  restingSoFar: Micros;
  poolSoFar: Micros;
}

/** The book as one list of prices on each side, best first. */
export interface Ladder {
  bids: LadderRow[];
  asks: LadderRow[];
  poolPrice: Micros;
  /** Between the best prices of all. The pool both buys and sells at its price. */
  spread: Micros | undefined;
  restingSpread: Micros | undefined;
}

const logOdds = (price: Micros): number => Math.log(Number(price) / Number(ONE - price));

/** For NO the book is mirrored: a bid for YES at 70¢ is an offer of NO at 30¢. */
export function ladderOf(book: BookView, position: Position, liquidityParameter: string): Ladder {
  const priced = (price: string): Micros => priceOf(position, fromDecimal(price));
  const poolPrice = priced(book.pool.price);
  const hasPool = book.pool.bids.length + book.pool.asks.length > 0;
  const poolStart = logOdds(min(max(poolPrice, 1n), ONE - 1n));

  function rows(orders: LevelView[], poolLevels: LevelView[], direction: 1 | -1): LadderRow[] {
    const resting = new Map(
      orders.map(({ price, shares }) => [priced(price), fromDecimal(shares)]),
    );
    const prices = new Set([...resting.keys(), ...poolLevels.map(({ price }) => priced(price))]);
    let [restingSoFar, poolSoFar] = [0n, 0n];
    return [...prices]
      .sort((a, b) => direction * Number(a - b))
      .map((price) => {
        // From the pool's curve, since an order may rest between its levels or beyond them.
        const distance = hasPool ? Math.max(0, direction * (logOdds(price) - poolStart)) : 0;
        const reach = BigInt(Math.floor(Number(fromDecimal(liquidityParameter)) * distance));
        const here = { price, resting: resting.get(price) ?? 0n, pool: reach - poolSoFar };
        restingSoFar += here.resting;
        poolSoFar = reach;
        return { ...here, restingSoFar, poolSoFar };
      });
  }

  const [bidSide, askSide] =
    position === 'yes' ? (['bids', 'asks'] as const) : (['asks', 'bids'] as const);
  const bids = rows(book[bidSide], book.pool[bidSide], -1);
  const asks = rows(book[askSide], book.pool[askSide], 1);
  const [bid, ask] = [bids, asks].map((side) => side.find(({ resting }) => resting > 0n)?.price);
  const restingSpread = bid === undefined || ask === undefined ? undefined : ask - bid;
  const spread = hasPool
    ? min(ask ?? poolPrice, poolPrice) - max(bid ?? poolPrice, poolPrice)
    : restingSpread;
  return { bids, asks, poolPrice, spread, restingSpread };
}
