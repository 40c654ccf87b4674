import { at } from '../shared/invariant.ts';
import { isRefund } from '../shared/markets/results.ts';
import { ONE, sum, type Micros } from '../shared/money.ts';
import { dollars, figure } from './figures.ts';
import { findHolding, restingSales, type Market } from './market.ts';
import { payoutOf } from './settlement.ts';
import { costAt } from './terms.ts';

/** Sentences that name what is wrong with a market. A sound one gives none. */
export function checkMarket(market: Market): string[] {
  const { id } = market.core;
  return [
    ...checkCollateral(market),
    ...checkPool(market),
    ...checkHoldings(market),
    ...checkOrders(market),
  ].map((problem) => `Market ${id}: ${problem}.`);
}

function checkCollateral(market: Market): Iterable<string> {
  const { payouts } = market.core;
  if (!payouts) return checkBacking(market);
  return isRefund(payouts) ? checkRefunds(market) : checkPayouts(market, payouts);
}

/** A refund owes just what the market holds, and its providers come after every holder. */
function* checkRefunds({ core, holdings }: Market): Generator<string> {
  const isOver = core.provisions.some(({ returned }) => returned);
  if (core.collateral < 0n) yield `it has refunded ${dollars(-core.collateral)} more than it held`;
  if (isOver && holdings.size > 0) yield 'it paid its providers before it had refunded its holders';
  if (isOver && core.collateral > 0n) yield `it kept ${dollars(core.collateral)} after its refunds`;
}

function* checkBacking({ core, holdings }: Market): Generator<string> {
  // A NO is a claim on every outcome, less one on its own.
  let onEveryOutcome = 0n;
  const claims = core.reserves.map(
    (reserve, outcome) =>
      reserve + sum(core.provisions.map(({ spareShares }) => at(spareShares, outcome))),
  );
  for (const { outcome, position, shares } of holdings) {
    if (position === 'no') onEveryOutcome += shares;
    claims[outcome] = at(claims, outcome) + (position === 'yes' ? shares : -shares);
  }
  for (const [outcome, claim] of claims.entries()) {
    const owed = claim + onEveryOutcome;
    if (owed === core.collateral) continue;
    const held = dollars(core.collateral);
    yield `it holds ${held} and would owe ${dollars(owed)} if outcome ${outcome + 1} won`;
  }
}

function* checkPayouts({ core, holdings }: Market, payouts: Micros[]): Generator<string> {
  if (sum(payouts) !== ONE) yield `its payouts add up to ${dollars(sum(payouts))} a set`;
  const owed = sum([...holdings].map((holding) => payoutOf(holding, payouts)));
  if (owed > core.collateral) {
    yield `it holds ${dollars(core.collateral)} and has ${dollars(owed)} still to pay`;
  }
}

function* checkPool({ core }: Market): Generator<string> {
  if (core.bookPrice !== undefined && core.poolClosesAt === undefined) {
    yield "it shows its book's price, although its pool never closes";
  }
  for (const [outcome, reserve] of core.reserves.entries()) {
    if (reserve < 0n) yield `the pool holds ${figure(reserve)} shares of outcome ${outcome + 1}`;
  }
  const depth = sum(core.provisions.map(({ liquidityParameter }) => liquidityParameter));
  if (depth !== core.liquidityParameter) {
    yield `its pool has a depth of ${figure(core.liquidityParameter)}, and its provisions ${figure(depth)}`;
  }
  for (const { providerId, liquidityParameter, spareShares, feesOwed } of core.provisions) {
    if ([liquidityParameter, feesOwed, ...spareShares].some((amount) => amount < 0n)) {
      yield `the provision of account ${providerId} holds less than nothing`;
    }
  }
}

function* checkHoldings(market: Market): Generator<string> {
  for (const holding of market.holdings) {
    const { accountId, outcome, position, shares, reserved } = holding;
    const name = `holding ${holding.serial} of account ${accountId}`;
    const onSale = sum(restingSales(market, holding).map(({ order }) => order.remaining));
    if (findHolding(market, accountId, outcome, position) !== holding) {
      yield `${name} is not its only one of that position`;
    }
    if (shares <= 0n || reserved > shares) {
      yield `${name} has ${figure(shares)} shares, with ${figure(reserved)} reserved`;
    }
    if (reserved !== onSale) {
      yield `${name} reserves ${figure(reserved)} shares for sales of ${figure(onSale)}`;
    }
  }
}

function* checkOrders(market: Market): Generator<string> {
  for (const { orders } of market.traders.values()) {
    for (const { order } of orders.values()) {
      const { accountId, side, remaining, reservedCash } = order;
      const name = `order ${order.id} of account ${accountId}`;
      const needed = side === 'buy' ? costAt(remaining, order.limitPrice ?? ONE) : 0n;
      if (remaining <= 0n) yield `${name} is open with ${figure(remaining)} shares left`;
      if (reservedCash !== needed) {
        yield `${name} reserves ${dollars(reservedCash)} and needs ${dollars(needed)}`;
      }
      if (side === 'sell' && !findHolding(market, accountId, order.outcome, order.position)) {
        yield `${name} sells shares that the account does not hold`;
      }
    }
  }
}
