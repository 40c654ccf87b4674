import { refuse, type Refusal } from '../shared/errors.ts';
import { at, invariant } from '../shared/invariant.ts';
import { priceOf, worthAt } from '../shared/markets/pricing.ts';
import { isRefund } from '../shared/markets/results.ts';
import { ONE, sum, valueAt, type Micros } from '../shared/money.ts';
import { knowsEveryHolder } from './holders.ts';
import { costApartFromFees, removeShares } from './holdings.ts';
import type { Market } from './market.ts';
import { provisionShares, returnProvisions } from './provisions.ts';
import { payInProportion, planRefunds } from './refunds.ts';
import { releaseDue } from './release.ts';
import { Step } from './step.ts';
import type { Effects, Holding, Time } from './types.ts';

/** Fixes what a share of each outcome pays, and so ends trading. `payOut` moves the money. */
export function resolveMarket({ core }: Market, payouts: Micros[]): Refusal | undefined {
  if (core.payouts) return refuse('already_resolved', 'This market is already resolved.');
  const whole =
    payouts.length === core.reserves.length && (sum(payouts) === ONE || isRefund(payouts));
  if (!whole || payouts.some((payout) => payout < 0n)) {
    return refuse('invalid', 'Give each outcome a payout, so that together they make exactly $1.');
  }
  core.payouts = [...payouts];
  return undefined;
}

export function payoutOf({ outcome, position, shares }: Holding, payouts: Micros[]): Micros {
  return valueAt(shares, priceOf(position, at(payouts, outcome)));
}

function settle(step: Step, holding: Holding, amount: Micros): void {
  const { shares } = holding;
  const cost = removeShares(step, holding, shares, amount);
  step.pay(holding.accountId, amount);
  step.effects.activity.push({ type: 'payout', holding, order: null, shares, amount, cost });
}

const isEmpty = ({ restingShares, holdings }: Market): boolean =>
  restingShares === 0n && holdings.size === 0;

/** Answers whether everyone has now been paid. */
function payAtPrices(step: Step, payouts: Micros[], allowance: number): boolean {
  const { market } = step;
  for (const holding of market.holdings) {
    if (allowance-- <= 0) break;
    settle(step, holding, payoutOf(holding, payouts));
  }
  if (!isEmpty(market)) return false;
  returnProvisions(
    step,
    provisionShares(market.core).map((shares) => worthAt(shares, payouts)),
  );
  return true;
}

/** The same for a refund. An account has one claim, so its holdings are settled together. */
function payRefunds(step: Step, allowance: number): boolean {
  const { market } = step;
  if (!market.netPaid) return false;
  const { holders, provisions } = planRefunds(market.core, market.holdings, market.netPaid);
  for (const { holdings, amount } of holders) {
    if (allowance <= 0) break;
    allowance -= holdings.length;
    const parts = payInProportion(amount, holdings.map(costApartFromFees));
    holdings.forEach((holding, index) => settle(step, holding, at(parts, index)));
  }
  if (!isEmpty(market)) return false;
  returnProvisions(
    step,
    provisions.map(({ amount }) => amount),
  );
  return true;
}

/**
 * Settles about `max` resting orders and holdings of a resolved market, in that order. The call
 * that leaves none pays the providers.
 */
export function payOut(
  market: Market,
  now: Time,
  max: number,
): { effects: Effects; done: boolean } {
  const { payouts } = market.core;
  invariant(payouts, 'only a resolved market pays out');
  invariant(knowsEveryHolder(market), 'every holding is in memory');
  const step = new Step(market, now);
  releaseDue(step, max);
  const allowance = max - step.effects.orders.length;
  const done = isRefund(payouts)
    ? payRefunds(step, allowance)
    : payAtPrices(step, payouts, allowance);
  return { effects: step.finish(), done };
}
