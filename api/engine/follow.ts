import {
  addHolding,
  addMissingBooks,
  addOrder,
  bySerial,
  findEntry,
  findHolding,
  knowsHolder,
  removeHolding,
  setExpiry,
  shrinkOrder,
  type Market,
} from './market.ts';
import type { Holding, MarketCore, Order } from './types.ts';

function followHolding(market: Market, holding: Holding): void {
  if (!knowsHolder(market, holding.accountId)) return;
  const known = findHolding(market, holding.accountId, holding.outcome, holding.position);
  if (known?.serial === holding.serial) {
    Object.assign(known, holding);
    if (known.shares === 0n) removeHolding(market, known);
  } else if (holding.shares > 0n) {
    addHolding(market, holding);
  }
}

function followOrder(market: Market, order: Order): void {
  const entry = findEntry(market, order.accountId, order.id);
  if (entry?.order.serial === order.serial) {
    setExpiry(market, entry, order.expiresAt);
    shrinkOrder(market, entry, entry.order.remaining - order.remaining);
    Object.assign(entry.order, order);
    return;
  }
  // An amendment has sent it to the back of a queue.
  if (entry) shrinkOrder(market, entry, entry.order.remaining);
  if (order.status === 'open') addOrder(market, order);
}

/**
 * Brings a market up to date with steps that a copy of it took elsewhere, given the last state of
 * each holding and order that they changed. Those become the market's own.
 */
export function followMarket(
  market: Market,
  core: MarketCore,
  holdings: Holding[],
  orders: Order[],
): void {
  market.core = core;
  addMissingBooks(market);
  for (const holding of holdings.toSorted(bySerial)) followHolding(market, holding);
  for (const order of orders.toSorted(bySerial)) followOrder(market, order);
}
