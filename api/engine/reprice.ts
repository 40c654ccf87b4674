import { at, invariant } from '../shared/invariant.ts';
import type { Micros } from '../shared/money.ts';
import type { BookEntry } from './book.ts';
import { cancelResting } from './fills.ts';
import { mergePairs } from './holdings.ts';
import type { Market } from './market.ts';
import { provisionShares, restock } from './provisions.ts';
import { Step } from './step.ts';
import type { Effects, Time } from './types.ts';

function firstPassed({ books }: Market, prices: Micros[]): BookEntry | undefined {
  for (const [outcome, { bid, ask }] of books.entries()) {
    const [bestBid, bestAsk] = [bid.levels[0], ask.levels[0]];
    if (bestBid && bestBid.price > at(prices, outcome)) return bestBid.first;
    if (bestAsk && bestAsk.price < at(prices, outcome)) return bestAsk.first;
  }
  return undefined;
}

/**
 * Stocks the pool anew at these prices from the providers' own shares, with no trade and no money.
 * It first cancels the orders that the prices pass, `max` in a call; the call that leaves none moves
 * the pool. A pool that traders have all but bought out stays as it is.
 */
export function repricePool(
  market: Market,
  prices: Micros[],
  now: Time,
  max: number,
): { effects: Effects; done: boolean } {
  const { core } = market;
  invariant(core.payouts === null, 'a resolved market has no price');
  const step = new Step(market, now);
  const stock = restock(core, provisionShares(core), prices);
  if (!stock) return { effects: step.finish(), done: true };

  let passed = firstPassed(market, prices);
  for (; passed && step.effects.orders.length < max; passed = firstPassed(market, prices)) {
    cancelResting(step, passed, 'repriced');
  }
  mergePairs(step);
  if (!passed) Object.assign(core, stock);
  return { effects: step.finish(), done: !passed };
}
