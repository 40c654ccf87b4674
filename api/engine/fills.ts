import type { CancelReason } from '../shared/markets/trading.ts';
import { ONE, type Micros } from '../shared/money.ts';
import { isDust, type BookEntry } from './book.ts';
import { addShares, countFee, holdingFor, removeShares } from './holdings.ts';
import { addOrder, shrinkOrder } from './market.ts';
import type { Step } from './step.ts';
import { costAt } from './terms.ts';
import type { Holding, Order } from './types.ts';

/** Shares and the dollars paid or received for them, in an order's own terms. */
export interface Fill {
  shares: Micros;
  amount: Micros;
}

export interface MakerFill extends Fill {
  entry: BookEntry;
}

/** A fee that a fill's amount includes, and the house's part of it. */
interface Charge {
  fee: Micros;
  houseFee: Micros;
}

/** Exchanges an order's shares and dollars with the market. A buy pays from `paidFrom`. */
export function fillOrder(
  step: Step,
  order: Order,
  { shares, amount }: Fill,
  paidFrom: 'cash' | 'reserved',
  charge?: Charge,
): Holding {
  const holding = holdingFor(step, order);
  let cost = amount;
  if (order.side === 'buy') {
    addShares(holding, shares, amount, charge?.fee);
    step.collect(`${paidFrom}:${order.accountId}`, amount);
  } else {
    cost = removeShares(step, holding, shares, amount);
    countFee(holding, charge?.fee ?? 0n);
    step.pay(order.accountId, amount);
  }
  if (charge) order.fee = (order.fee ?? 0n) + charge.fee;
  order.filledShares += shares;
  order.filledAmount += amount;
  const maker = paidFrom === 'reserved';
  step.effects.activity.push({
    type: order.side,
    holding,
    order,
    maker,
    shares,
    amount,
    cost,
    ...charge,
  });
  return holding;
}

/** Puts what remains of an order in the book, and sets aside the cash or shares that it needs. */
export function restOrder(step: Step, order: Order): void {
  const { accountId } = order;
  if (order.side === 'sell') holdingFor(step, order).reserved += order.remaining;
  step.post(`cash:${accountId}`, `reserved:${accountId}`, order.reservedCash);
  step.touchLevel(addOrder(step.market, order).level);
}

/** Takes shares off a resting order, and frees those of a sale. */
function takeFromBook(step: Step, entry: BookEntry, shares: Micros): void {
  if (entry.order.side === 'sell') holdingFor(step, entry.order).reserved -= shares;
  shrinkOrder(step.market, entry, shares);
  step.touchLevel(entry.level);
}

export function fillResting(step: Step, fill: MakerFill): void {
  const { order } = fill.entry;
  takeFromBook(step, fill.entry, fill.shares);
  step.effects.orders.push(order);
  fillOrder(step, order, fill, 'reserved');
  if (order.side === 'buy') order.reservedCash -= fill.amount;
  if (order.remaining === 0n) order.status = 'filled';
}

export function cancelResting(step: Step, entry: BookEntry, reason: CancelReason): void {
  step.effects.orders.push(entry.order);
  endResting(step, entry, reason);
}

/** Cancels what a fill in this step has left of an order, if that is too small to rest. */
export function cancelIfDust(step: Step, entry: BookEntry): void {
  const { remaining, limitPrice } = entry.order;
  if (remaining > 0n && isDust(remaining, limitPrice)) endResting(step, entry, 'dust');
}

/** Takes shares off a resting order unfilled, and frees the cash or shares behind them. */
export function withdrawShares(step: Step, entry: BookEntry, shares: Micros): void {
  const { order } = entry;
  takeFromBook(step, entry, shares);
  const kept = order.side === 'buy' ? costAt(order.remaining, order.limitPrice ?? ONE) : 0n;
  step.post(`reserved:${order.accountId}`, `cash:${order.accountId}`, order.reservedCash - kept);
  order.reservedCash = kept;
}

function endResting(step: Step, entry: BookEntry, reason: CancelReason): void {
  const { order } = entry;
  withdrawShares(step, entry, order.remaining);
  order.status = 'cancelled';
  order.cancelReason = reason;
}
