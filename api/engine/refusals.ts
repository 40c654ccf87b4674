import { refuse, type Refusal } from '../shared/errors.ts';
import { MAX_OPEN_ORDERS_PER_MARKET, MIN_BUY, MIN_RESTING } from '../shared/limits.ts';
import { averagePrice, ONE, TICK, type Micros } from '../shared/money.ts';
import { hasExpired } from './book.ts';
import { cents, count, dollars, figure } from './figures.ts';
import { freeShares } from './holdings.ts';
import { findEntry, findHolding, isTrading, type Market } from './market.ts';
import { MAX_SHARES, type Plan } from './plan.ts';
import { costAt } from './terms.ts';
import type { Order, OrderRequest, Time } from './types.ts';

type Verdict = Refusal | undefined;

/** What is wrong with an order, as far as can be told without matching it. */
export function refuseRequest(market: Market, request: OrderRequest, now: Time): Verdict {
  const { accountId, outcome, position, side, size, limitPrice } = request;
  if (!isTrading(market.core, now)) {
    return refuse('market_closed', 'This market is closed to trading.');
  }
  if (market.core.reserves[outcome] === undefined) {
    return refuse('invalid', 'This market has no such outcome.');
  }
  if (limitPrice !== null && (limitPrice < TICK || limitPrice >= ONE || limitPrice % TICK !== 0n)) {
    return refuse('invalid', 'A limit price runs from 0.1¢ to 99.9¢, in steps of 0.1¢.');
  }
  if (hasExpired(request, now)) return refuse('invalid', 'The expiry must be in the future.');

  if ('all' in size) {
    if (side === 'buy') return refuse('invalid', 'Give a buy an amount or a number of shares.');
    if (findHolding(market, accountId, outcome, position)) return undefined;
    return refuse('insufficient_shares', 'You hold no shares of this position.');
  }
  if (side === 'buy' && 'amount' in size) return refuseSmallBuy(size.amount);
  if (('amount' in size ? size.amount : size.shares) > 0n) return undefined;
  return refuse('invalid', 'The size of an order must be more than zero.');
}

function refuseSmallBuy(worth: Micros): Verdict {
  if (worth >= MIN_BUY) return undefined;
  const message = `The minimum buy is ${dollars(MIN_BUY)}, and this one comes to ${dollars(worth)}.`;
  return refuse('invalid', message);
}

export function refuseOpenId(market: Market, { accountId, id }: OrderRequest): Verdict {
  if (!findEntry(market, accountId, id)) return undefined;
  return refuse('id_reused', 'You already have an open order with this id.');
}

export function refuseShortOfCash(what: string, needed: Micros, cash: Micros): Verdict {
  if (needed <= cash) return undefined;
  const message = `${what} needs ${dollars(needed)}, and you have ${dollars(cash)} in cash.`;
  return refuse('insufficient_cash', message);
}

/** Whether the account has the cash or the shares for the whole order. */
export function refuseUnfunded(plan: Plan, cash: Micros): Verdict {
  const { side, size } = plan.request;
  const { reservedCash = 0n, remaining = 0n } = plan.replaced?.order ?? {};
  if (side === 'buy') {
    const needed = 'amount' in size ? size.amount : plan.amount + plan.reservedCash;
    return refuseShortOfCash('This order', needed, cash + reservedCash);
  }
  if ('all' in size) return undefined;

  const needed = 'shares' in size ? size.shares : plan.shares + plan.restingShares;
  const free = plan.holding ? freeShares(plan.holding) + remaining : 0n;
  if (needed <= free) return undefined;
  const reserved = plan.holding && plan.holding.reserved - remaining;
  const note = reserved ? ` Another ${figure(reserved)} are held by your open orders.` : '';
  const message = `This sale needs ${figure(needed)} shares, and you have ${figure(free)}.${note}`;
  return refuseUnraisable(plan) ?? refuse('insufficient_shares', message);
}

/** What is wrong with an order once matched, whoever places it. */
export function refusePlan(market: Market, plan: Plan, earlier?: Order): Verdict {
  return (
    refuseEmptyBook(plan) ??
    refuseOutOfBounds(market, plan) ??
    refuseUnraisable(plan) ??
    refuseUnmetConditions(plan) ??
    (earlier ? undefined : refuseDust(plan)) ??
    refuseMovedPrice(plan, earlier)
  );
}

function refuseEmptyBook({ findsNobody, request }: Plan): Verdict {
  if (!findsNobody) return undefined;
  const nobody = `Nobody else is ${request.side === 'buy' ? 'selling' : 'buying'} just now`;
  return refuse('not_fillable', `${nobody}, and the pool has closed. Place a limit order.`);
}

function refuseDust({ leavesDust, shares }: Plan): Verdict {
  if (!leavesDust || shares > 0n) return undefined;
  const message = `An order must be worth ${dollars(MIN_RESTING)} to rest in the book.`;
  return refuse('invalid', `${message} Sell more, or at the market price.`);
}

function refuseUnraisable({ request, shares, amount, complete }: Plan): Verdict {
  if (request.side === 'buy' || complete || shares < MAX_SHARES) return undefined;
  const message = `No sale can raise that much: buyers would pay ${dollars(amount)} at most.`;
  return refuse('insufficient_shares', message);
}

function refuseOutOfBounds(market: Market, plan: Plan): Verdict {
  const { request, match, restingShares, replaced } = plan;
  const { side, size, limitPrice } = request;
  if (restingShares > 0n) {
    const open = market.traders.get(request.accountId)?.orders.size ?? 0;
    const leaving = match.selfTrades.length + plan.displaced.length + (replaced ? 1 : 0);
    if (open - leaving >= MAX_OPEN_ORDERS_PER_MARKET) {
      const message = `You can have ${count(MAX_OPEN_ORDERS_PER_MARKET)} open orders in a market.`;
      return refuse('limit_reached', `${message} Cancel one first.`);
    }
    if (market.restingShares - (replaced?.order.remaining ?? 0n) + restingShares > MAX_SHARES) {
      return refuse('limit_reached', `At most ${figure(MAX_SHARES)} shares can rest in a market.`);
    }
  }

  if (side === 'sell') return undefined;
  if ((plan.holding?.bought ?? 0n) + plan.shares + restingShares > MAX_SHARES) {
    const message = `One position can buy ${figure(MAX_SHARES)} shares in its life.`;
    return refuse('limit_reached', `${message} Sell it all to start anew.`);
  }
  if (!('shares' in size)) return undefined;
  return refuseSmallBuy(limitPrice === null ? plan.amount : costAt(size.shares, limitPrice));
}

function refuseUnmetConditions({ request, shares, amount, complete }: Plan): Verdict {
  const { timeInForce } = request;
  if (timeInForce === 'post_only' && shares > 0n) {
    const message = `This post-only order would trade ${figure(shares)} shares at once.`;
    return refuse('would_cross', message);
  }
  if (timeInForce === 'fok' && !complete) {
    const available = `${figure(shares)} shares, for ${dollars(amount)},`;
    return refuse('not_fillable', `Only ${available} can be traded at that price now.`);
  }
  return undefined;
}

function refuseMovedPrice({ request, shares, amount }: Plan, earlier?: Order): Verdict {
  const worst = request.worstAveragePrice;
  if (worst === null || shares === 0n) return undefined;
  const average = averagePrice(
    amount + (earlier?.filledAmount ?? 0n),
    shares + (earlier?.filledShares ?? 0n),
  );
  if (request.side === 'buy' ? average <= worst : average >= worst) return undefined;
  const message = `The price moved: this order would average ${cents(average)} a share`;
  return refuse('price_moved', `${message}, and you accepted ${cents(worst)}.`);
}
