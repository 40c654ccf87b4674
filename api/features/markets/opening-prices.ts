import { invalidField } from '../../shared/errors.ts';
import { fillOdds, ODDS_TOLERANCE } from '../../shared/markets/opening-odds.ts';
import { abs, max, ONE, sum, TICK, toDecimal, type Micros } from '../../shared/money.ts';

/** The result sums to exactly 1. */
export function openingPrices(probabilities: (Micros | undefined)[]): Micros[] {
  const prices = fillOdds(probabilities);
  const shortfall = ONE - sum(prices);
  if (abs(shortfall) > ODDS_TOLERANCE) {
    const total = toDecimal(sum(prices));
    throw invalidField('outcomes', `The probabilities must add up to 1, not ${total}.`);
  }
  if (prices.some((price) => price < TICK)) {
    throw invalidField('outcomes', 'Each outcome must open at a probability of at least 0.001.');
  }
  const favourite = prices.indexOf(prices.reduce(max));
  return prices.map((price, outcome) => (outcome === favourite ? price + shortfall : price));
}
