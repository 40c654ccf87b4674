import { invariant } from '../shared/invariant.ts';
import { min, type Micros } from '../shared/money.ts';
import { addHolding, findComplement, findHolding, removeHolding } from './market.ts';
import type { Step } from './step.ts';
import { asHeld } from './terms.ts';
import type { Holding, Order } from './types.ts';

export const freeShares = (holding: Holding): Micros => holding.shares - holding.reserved;

/** What the shares now held put into the market's collateral. */
export const costApartFromFees = ({ cost, feesInCost = 0n }: Holding): Micros => cost - feesInCost;

/** What a holding has put into the collateral over its life, less what it has taken out. */
export const netPaidIn = ({
  spent,
  returned,
  fees = 0n,
}: Pick<Holding, 'spent' | 'returned' | 'fees'>): Micros => spent - returned - fees;

const costOfPart = (holding: Holding, shares: Micros): Micros =>
  (holding.cost * shares) / holding.shares;

type Ownership = Pick<Order, 'accountId' | 'outcome' | 'position' | 'side'>;

function openHolding({ market, now }: Step, order: Ownership): Holding {
  const { outcome, position } = asHeld(market.core, order);
  const holding: Holding = {
    serial: market.core.nextSerial++,
    accountId: order.accountId,
    outcome,
    position,
    shares: 0n,
    reserved: 0n,
    cost: 0n,
    bought: 0n,
    spent: 0n,
    returned: 0n,
    openedAt: now,
    settledAt: null,
  };
  addHolding(market, holding);
  return holding;
}

/** The holding that an order fills into or from, marked as changed. Only a buy may start one. */
export function holdingFor(step: Step, order: Ownership): Holding {
  const found = findHolding(step.market, order.accountId, order.outcome, order.position);
  invariant(found ?? order.side === 'buy', 'a sale has a holding');
  const holding = found ?? openHolding(step, order);
  step.touchHolding(holding);
  return holding;
}

export function addShares(holding: Holding, shares: Micros, amount: Micros, fee = 0n): void {
  holding.shares += shares;
  holding.bought += shares;
  holding.cost += amount;
  holding.spent += amount;
  if (fee > 0n) holding.feesInCost = (holding.feesInCost ?? 0n) + fee;
  countFee(holding, fee);
}

export function countFee(holding: Holding, fee: Micros): void {
  if (fee > 0n) holding.fees = (holding.fees ?? 0n) + fee;
}

/** Returns what the shares had cost. */
export function removeShares(step: Step, holding: Holding, shares: Micros, amount: Micros): Micros {
  invariant(shares <= freeShares(holding), 'only free shares leave a holding');
  const cost = costOfPart(holding, shares);
  holding.cost -= cost;
  if (holding.feesInCost) holding.feesInCost -= (holding.feesInCost * shares) / holding.shares;
  holding.shares -= shares;
  holding.returned += amount;
  step.touchHolding(holding);
  if (holding.shares === 0n) {
    holding.settledAt = step.now;
    removeHolding(step.market, holding);
  }
  return cost;
}

/** Redeems for a dollar each free pair of YES and NO among the holdings that a step touched. */
export function mergePairs(step: Step): void {
  for (const holding of step.effects.holdings) {
    const complement = findComplement(step.market, holding);
    if (!complement) continue;
    const shares = min(freeShares(holding), freeShares(complement));
    if (shares === 0n) continue;

    // Buying the other side is a way to sell, so the gain or loss belongs to the older holding.
    const [older, newer] =
      holding.serial < complement.serial ? [holding, complement] : [complement, holding];
    const refund = min(costOfPart(newer, shares), shares);
    redeem(step, older, shares, shares - refund);
    redeem(step, newer, shares, refund);
    step.pay(holding.accountId, shares);
  }
}

function redeem(step: Step, holding: Holding, shares: Micros, amount: Micros): void {
  const cost = removeShares(step, holding, shares, amount);
  step.effects.activity.push({ type: 'merge', holding, order: null, shares, amount, cost });
}
