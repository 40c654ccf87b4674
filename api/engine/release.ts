import type { CancelReason } from '../shared/markets/trading.ts';
import { hasExpired, type BookEntry } from './book.ts';
import { cancelResting } from './fills.ts';
import { mergePairs } from './holdings.ts';
import { findEntry, isTrading, type Market } from './market.ts';
import { Step } from './step.ts';
import type { Effects, Time } from './types.ts';

/** Cancels an order, by default at its owner's request. Nothing happens if it is not open. */
export function cancelOrder(
  market: Market,
  accountId: string,
  id: string,
  now: Time,
  reason: CancelReason = 'requested',
): Effects {
  const step = new Step(market, now);
  const entry = findEntry(market, accountId, id);
  if (entry) cancelResting(step, entry, reason);
  mergePairs(step);
  return step.finish();
}

/** Keeps an account's orders from filling. It cannot be undone, and the account must rest no more. */
export function freezeOrders(market: Market, accountId: string): void {
  for (const entry of market.traders.get(accountId)?.orders.values() ?? []) {
    if (entry.frozen) return;
    entry.frozen = true;
  }
}

/** Cancels up to `max` orders of the accounts whose breakers have tripped, and freezes the rest. */
export function pullOrders(market: Market, accountIds: string[], now: Time, max: number): Effects {
  const step = new Step(market, now);
  for (const accountId of accountIds) {
    freezeOrders(market, accountId);
    for (const entry of market.traders.get(accountId)?.orders.values() ?? []) {
      if (step.effects.orders.length >= max) break;
      cancelResting(step, entry, 'breaker');
    }
  }
  mergePairs(step);
  return step.finish();
}

/** Cancels up to `max` orders that have expired or are dust, or any at all once the market has closed. */
export function releaseOrders(market: Market, now: Time, max: number): Effects {
  const step = new Step(market, now);
  releaseDue(step, max);
  return step.finish();
}

/** Cancels up to `max` orders, because the market is no longer the one that they were placed in. */
export function clearBook(market: Market, now: Time, max: number): Effects {
  const step = new Step(market, now);
  for (let cleared = 0; cleared < max; cleared++) {
    const entry = firstResting(market);
    if (!entry) break;
    cancelResting(step, entry, 'market_changed');
  }
  mergePairs(step);
  return step.finish();
}

export function releaseDue(step: Step, max: number): void {
  const { market, now } = step;
  const trading = isTrading(market.core, now);
  for (let released = 0; released < max; released++) {
    const [dust] = market.dust;
    const entry = trading ? (dust ?? firstExpired(market, now)) : firstResting(market);
    if (!entry) break;
    const reason = dust ? 'dust' : 'expired';
    cancelResting(step, entry, trading ? reason : 'market_closed');
  }
  mergePairs(step);
}

/** The earliest time at which `releaseOrders` has work, or null when nothing rests. */
export function nextRelease({ core, restingShares, expiries, dust }: Market): Time | null {
  if (restingShares === 0n) return null;
  if (core.payouts || dust.size > 0) return 0;
  return Math.min(core.closesAt, expiries.soonest?.order.expiresAt ?? Infinity);
}

function firstExpired({ expiries: { soonest } }: Market, now: Time): BookEntry | undefined {
  return soonest && hasExpired(soonest.order, now) ? soonest : undefined;
}

function firstResting({ books }: Market): BookEntry | undefined {
  for (const { bid, ask } of books) {
    const level = bid.levels[0] ?? ask.levels[0];
    if (level) return level.first;
  }
  return undefined;
}
