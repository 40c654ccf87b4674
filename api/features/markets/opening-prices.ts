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

/** Prices in the proportions of `weights`, but none under a tick. They sum to exactly 1. */
export function scaledPrices(weights: bigint[]): Micros[] {
  const raised = new Set<number>();
  for (;;) {
    const left = ONE - TICK * BigInt(raised.size);
    const total = sum(weights.filter((_, outcome) => !raised.has(outcome)));
    const prices = weights.map((weight, outcome) =>
      raised.has(outcome) ? TICK : (weight * left) / total,
    );
    // Raising one takes from the rest, which may put another under.
    const under = prices.findIndex((price) => price < TICK);
    if (under < 0) return openingPrices(prices);
    raised.add(under);
  }
}
