// The cash of a redemption first repays what the shares given up had cost. Any cost that is left
// passes to the shares received. So the profit that it realises does not depend on prices, which a
// trader could push, and it adds nothing to a claim in a void.
import { refuse, type Refusal } from '../shared/errors.ts';
import { at } from '../shared/invariant.ts';
import { offsetOf, type Lot, type Offset } from '../shared/markets/offsets.ts';
import { priceOf } from '../shared/markets/pricing.ts';
import { max, min, sum, type Micros } from '../shared/money.ts';
import { figure } from './figures.ts';
import { addShares, costApartFromFees, freeShares, holdingFor, removeShares } from './holdings.ts';
import { findHolding, holdingsOf, prices, type Market } from './market.ts';
import { MAX_SHARES } from './plan.ts';
import { Step } from './step.ts';
import { apportion } from './terms.ts';
import type { Effects, Time } from './types.ts';

/** Divides dollars among lots by their worth at the market's prices. */
function byWorth({ core }: Market, total: Micros, lots: Lot[]): Micros[] {
  const shown = prices(core);
  const worth = ({ outcome, position, shares }: Lot): Micros =>
    shares * max(priceOf(position, at(shown, outcome)), 1n);
  return apportion(total, lots.map(worth));
}

function exchangeLots(step: Step, accountId: string, { amount, given, received }: Offset): void {
  const amounts = byWorth(step.market, amount, given);
  const removed = given.map(({ shares, ...claim }, index) => {
    const holding = holdingFor(step, { accountId, ...claim, side: 'sell' });
    const before = costApartFromFees(holding);
    const cost = removeShares(step, holding, shares, at(amounts, index));
    return { holding, shares, cost, paidIn: max(before - costApartFromFees(holding), 0n) };
  });

  const paidIn = removed.map((lot) => lot.paidIn);
  // A share cannot pay more than $1, so any cost beyond that is a loss already.
  const costs = byWorth(step.market, max(sum(paidIn) - amount, 0n), received).map((cost, index) =>
    min(cost, at(received, index).shares),
  );
  const carriedParts = apportion(sum(costs), paidIn);

  const { activity } = step.effects;
  for (const [index, { holding, shares, cost }] of removed.entries()) {
    const carried = at(carriedParts, index);
    holding.returned += carried;
    const money = { amount: at(amounts, index), cost: cost - carried, carried };
    activity.push({ type: 'redemption', holding, order: null, shares, ...money });
  }
  for (const [index, { shares, ...claim }] of received.entries()) {
    const holding = holdingFor(step, { accountId, ...claim, side: 'buy' });
    const money = { amount: 0n, cost: 0n, carried: at(costs, index) };
    addShares(holding, shares, money.carried);
    activity.push({ type: 'conversion', holding, order: null, shares, ...money });
  }
  step.pay(accountId, amount);
}

/** Pays what an account's free shares are sure to pay. A refusal leaves the market untouched. */
export function redeemOffset(
  market: Market,
  accountId: string,
  now: Time,
): { offset: Offset; effects: Effects } | Refusal {
  if (market.core.payouts) return refuse('already_resolved', 'This market is already resolved.');
  const free = holdingsOf(market, accountId).map((held) => ({ ...held, shares: freeShares(held) }));
  const offset = offsetOf(market.core.reserves.length, free);
  const isTooMany = ({ outcome, position, shares }: Lot): boolean =>
    (findHolding(market, accountId, outcome, position)?.bought ?? 0n) + shares > MAX_SHARES;
  if (offset.received.some(isTooMany)) {
    return refuse(
      'limit_reached',
      `One position can get ${figure(MAX_SHARES)} shares in its life.`,
    );
  }

  const step = new Step(market, now);
  exchangeLots(step, accountId, offset);
  return { offset, effects: step.finish() };
}
