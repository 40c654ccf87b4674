import { refuse, type Refusal } from '../shared/errors.ts';
import { MIN_RESTING } from '../shared/limits.ts';
import { max, type Micros } from '../shared/money.ts';
import { hasExpired, isDust, isLive, type BookEntry } from './book.ts';
import { dollars } from './figures.ts';
import { cancelResting, withdrawShares } from './fills.ts';
import { mergePairs } from './holdings.ts';
import { findEntry, setExpiry, type Market } from './market.ts';
import { carryOut, type Placement } from './orders.ts';
import { planOrder } from './plan.ts';
import { refusePlan, refuseRequest, refuseUnfunded } from './refusals.ts';
import { Step } from './step.ts';
import type { Order, OrderChange, OrderRequest, Time } from './types.ts';

type Terms = Pick<Order, 'limitPrice' | 'remaining' | 'expiresAt'>;

export const ORDER_ENDED = refuse(
  'order_ended',
  'This order has already filled or been cancelled.',
);

function termsAfter(order: Order, change: OrderChange): Terms {
  const { limitPrice = order.limitPrice, expiresAt = order.expiresAt, shares } = change;
  const remaining = shares === undefined ? order.remaining : max(shares - order.filledShares, 0n);
  // Fills on the way may have left too little to rest, which ends the order as meeting its size does.
  const isMet = order.filledShares > 0n && isDust(remaining, limitPrice);
  return { limitPrice, expiresAt, remaining: isMet ? 0n : remaining };
}

function keepsPlace(order: Order, { limitPrice, remaining }: Terms): boolean {
  return remaining === 0n || (limitPrice === order.limitPrice && remaining <= order.remaining);
}

/** Whether a change offers nothing new, and so is a cancel of part of the order. */
export function onlyReduces(order: Order, change: OrderChange): boolean {
  const terms = termsAfter(order, change);
  const lastsLonger = (terms.expiresAt ?? Infinity) > (order.expiresAt ?? Infinity);
  return keepsPlace(order, terms) && !lastsLonger;
}

function amendInPlace(step: Step, entry: BookEntry, terms: Terms): Placement | Refusal {
  const { order } = entry;
  if (terms.remaining === 0n) {
    cancelResting(step, entry, 'requested');
  } else if (isDust(terms.remaining, terms.limitPrice)) {
    return refuse('invalid', `An order must be worth ${dollars(MIN_RESTING)} to rest in the book.`);
  } else {
    withdrawShares(step, entry, order.remaining - terms.remaining);
    setExpiry(step.market, entry, terms.expiresAt);
    step.effects.orders.push(order);
  }
  mergePairs(step);
  return { order, holding: null, effects: step.finish() };
}

/** An order never meets its own side of its book, so it is planned with the old one still there. */
function replace(
  { market, now }: Step,
  replaced: BookEntry,
  { remaining, ...terms }: Terms,
  cash: Micros,
): Placement | Refusal {
  const { order } = replaced;
  const size = { shares: remaining };
  const request: OrderRequest = { ...order, ...terms, size, worstAveragePrice: null };
  const malformed = refuseRequest(market, request, now);
  if (malformed) return malformed;
  const plan = { ...planOrder(market, request, now), replaced };
  return (
    refuseUnfunded(plan, cash) ?? refusePlan(market, plan) ?? carryOut(market, plan, now, order)
  );
}

/**
 * Changes a resting order of an account with `cash` free. At a new price or a larger size it arrives
 * anew, and may trade. A refusal leaves the market untouched.
 */
export function amendOrder(
  market: Market,
  { accountId, id }: Pick<Order, 'accountId' | 'id'>,
  change: OrderChange,
  cash: Micros,
  now: Time,
): Placement | Refusal {
  const entry = findEntry(market, accountId, id);
  if (!entry || !isLive(entry, now)) return ORDER_ENDED;
  const terms = termsAfter(entry.order, change);
  if (hasExpired(terms, now)) return refuse('invalid', 'The expiry must be in the future.');

  const step = new Step(market, now);
  const amended = keepsPlace(entry.order, terms)
    ? amendInPlace(step, entry, terms)
    : replace(step, entry, terms, cash);
  if ('order' in amended) amended.order.amendments = (entry.order.amendments ?? 0) + 1;
  return amended;
}
