import { refuse, type Refusal } from '../shared/errors.ts';
import { at, invariant } from '../shared/invariant.ts';
import { priceOf, worthAt } from '../shared/markets/pricing.ts';
import { ONE, sum, valueAt, type Micros } from '../shared/money.ts';
import { knowsEveryHolder } from './holders.ts';
import { removeShares } from './holdings.ts';
import type { Market } from './market.ts';
import { provisionShares, returnProvisions } from './provisions.ts';
import { releaseDue } from './release.ts';
import { Step } from './step.ts';
import type { Effects, Holding, Time } from './types.ts';

/** Fixes what a share of each outcome pays, and so ends trading. `payOut` moves the money. */
export function resolveMarket({ core }: Market, payouts: Micros[]): Refusal | undefined {
  if (core.payouts) return refuse('already_resolved', 'This market is already resolved.');
  const whole = payouts.length === core.reserves.length && sum(payouts) === ONE;
  if (!whole || payouts.some((payout) => payout < 0n)) {
    return refuse('invalid', 'Give each outcome a payout, so that together they make exactly $1.');
  }
  core.payouts = [...payouts];
  return undefined;
}

export function payoutOf({ outcome, position, shares }: Holding, payouts: Micros[]): Micros {
  return valueAt(shares, priceOf(position, at(payouts, outcome)));
}

/**
 * Settles up to `max` resting orders and holdings of a resolved market, in that order. The call
 * that leaves none pays the providers.
 */
export function payOut(
  market: Market,
  now: Time,
  max: number,
): { effects: Effects; done: boolean } {
  const { core } = market;
  invariant(core.payouts, 'only a resolved market pays out');
  invariant(knowsEveryHolder(market), 'every holding is in memory');
  const step = new Step(market, now);
  releaseDue(step, max);

  let allowance = max - step.effects.orders.length;
  for (const holding of market.holdings) {
    if (allowance-- <= 0) break;
    const { shares } = holding;
    const amount = payoutOf(holding, core.payouts);
    const cost = removeShares(step, holding, shares, amount);
    step.pay(holding.accountId, amount);
    step.effects.activity.push({ type: 'payout', holding, order: null, shares, amount, cost });
  }

  const done = market.restingShares === 0n && market.holdings.size === 0;
  if (done) {
    const { payouts } = core;
    returnProvisions(
      step,
      provisionShares(core).map((shares) => worthAt(shares, payouts)),
    );
  }
  return { effects: step.finish(), done };
}
