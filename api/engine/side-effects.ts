// What an order does to its own account's other holdings and orders.
import { min, sum, type Micros } from '../shared/money.ts';
import { freeShares } from './holdings.ts';
import { findHolding, type Market } from './market.ts';
import type { Plan } from './plan.ts';
import type { Holding, SideEffects } from './types.ts';

/** Call it before the plan is carried out. */
export function sideEffectsOf(market: Market, plan: Plan): SideEffects {
  const { accountId, outcome, position, side } = plan.request;
  const cancelled = [...plan.displaced, ...plan.match.selfTrades].map(({ order }) => order);
  const leaving = plan.replaced ? [...cancelled, plan.replaced.order] : cancelled;

  function freeOnceCancelled(holding: Holding | undefined): Micros {
    if (!holding) return 0n;
    const sales = leaving.filter(
      (order) =>
        order.side === 'sell' &&
        findHolding(market, accountId, order.outcome, order.position) === holding,
    );
    return freeShares(holding) + sum(sales.map(({ remaining }) => remaining));
  }

  const opposite = findHolding(market, accountId, outcome, position === 'yes' ? 'no' : 'yes');
  const pairable = freeOnceCancelled(opposite);
  const change = side === 'buy' ? plan.shares : -plan.shares - plan.restingShares;
  const left = freeOnceCancelled(plan.holding) + change;
  // A sale is quoted whether or not its shares are held.
  const redeemed = left > 0n ? min(left, pairable) : 0n;
  return {
    redeemed,
    redeemedLater: side === 'buy' ? min(plan.restingShares, pairable - redeemed) : 0n,
    cancelledOrders: cancelled.length,
  };
}
