import { invalidField } from '../../shared/errors.ts';
import { abs, max, ONE, sum, TICK, toDecimal, type Micros } from '../../shared/money.ts';

/** Lets 0.333 three times stand for thirds. */
const TOLERANCE = TICK;

/** Outcomes with no probability share what the others leave. The result sums to exactly 1. */
export function openingPrices(probabilities: (Micros | undefined)[]): Micros[] {
  const stated = probabilities.filter((probability) => probability !== undefined);
  const unstated = BigInt(probabilities.length - stated.length);
  const share = unstated > 0n ? max(ONE - sum(stated), 0n) / unstated : 0n;
  const prices = probabilities.map((probability) => probability ?? share);

  const shortfall = ONE - sum(prices);
  if (abs(shortfall) > TOLERANCE) {
    const total = toDecimal(sum(prices));
    throw invalidField('outcomes', `The probabilities must add up to 1, not ${total}.`);
  }
  if (prices.some((price) => price < TICK)) {
    throw invalidField('outcomes', 'Each outcome must open at a probability of at least 0.001.');
  }
  const favourite = prices.indexOf(prices.reduce(max));
  return prices.map((price, outcome) => (outcome === favourite ? price + shortfall : price));
}
