// Each provision is an LMSR of its own at the market's prices. Together they trade as one pool whose
// `b` is the sum of theirs, and each owns that part of its reserves, so no order has to visit them.
import { at } from '../shared/invariant.ts';
import { sum, type Micros } from '../shared/money.ts';
import { deepestPool, reservesAtPrices } from './pool.ts';
import type { Step } from './step.ts';
import type { MarketCore, Provision } from './types.ts';

export type Stock = Pick<MarketCore, 'liquidityParameter' | 'reserves' | 'provisions'>;

/** A shallower pool could not hold a price to the millionth. */
const LEAST_DEPTH: Micros = 1_000_000n;

export function emptyProvision(providerId: string, outcomeCount: number): Provision {
  return {
    providerId,
    liquidityParameter: 0n,
    spareShares: new Array<Micros>(outcomeCount).fill(0n),
    liquidity: 0n,
    putIn: 0n,
    takenOut: 0n,
    feesOwed: 0n,
    feesPaid: 0n,
    notice: null,
  };
}

/** Divides something of the pool's by each provision's `b`. The creator gets what rounding leaves. */
function divideByDepth(whole: Micros, { liquidityParameter: b, provisions }: Stock): Micros[] {
  const others = provisions.slice(1).map((each) => (whole * each.liquidityParameter) / b);
  return [whole - sum(others), ...others];
}

/** For each provision, the part of each reserve that is its own. */
function reserveParts(stock: Stock): Micros[][] {
  const byOutcome = stock.reserves.map((reserve) => divideByDepth(reserve, stock));
  return stock.provisions.map((_, index) => byOutcome.map((parts) => at(parts, index)));
}

/** For each provision, its shares of each outcome: what it is paid if that outcome wins. */
export function provisionShares(stock: Stock): Micros[][] {
  return reserveParts(stock).map((parts, index) =>
    at(stock.provisions, index).spareShares.map((spare, outcome) => spare + at(parts, outcome)),
  );
}

/** The provisions, each credited with its part of the fees that have come since `b` last changed. */
export function withFeesCredited(core: Stock & Pick<MarketCore, 'undividedFees'>): Provision[] {
  const parts = divideByDepth(core.undividedFees, core);
  return core.provisions.map((each, index) => ({
    ...each,
    feesOwed: each.feesOwed + at(parts, index),
  }));
}

/** Comes before any change to a provision's `b`, so that fees go to those who earned them. */
export function creditFees(core: MarketCore): void {
  core.provisions = withFeesCredited(core);
  core.undividedFees = 0n;
}

/** The providers' fees that the market holds beside its collateral. */
export function feesHeld(core: Pick<MarketCore, 'provisions' | 'undividedFees'>): Micros {
  return core.undividedFees + sum(core.provisions.map(({ feesOwed }) => feesOwed));
}

/** Pays a provision the fees credited to it, and gives it as it then stands. */
export function payFees(step: Step, provision: Provision): Provision {
  const { providerId, feesOwed, feesPaid } = provision;
  step.shareFee(providerId, feesOwed, 'provider');
  return { ...provision, feesOwed: 0n, feesPaid: feesPaid + feesOwed };
}

/**
 * Gives each provision the largest `b` that its `shares` cover at these prices. Undefined if that
 * would leave the creator's, which is the one that stays, too shallow to hold a price.
 */
export function restock(
  core: MarketCore,
  shares: Micros[][],
  prices: Micros[],
): Partial<MarketCore> | undefined {
  // Room for what rounding can add to a provision's part of a reserve.
  const slack = BigInt(shares.length + 1);
  const provisions = withFeesCredited(core).map((each, index) => {
    const { b } = deepestPool(
      at(shares, index).map((held) => held - slack),
      prices,
    );
    return { ...each, liquidityParameter: BigInt(Math.max(b, 0)) };
  });
  if (at(provisions, 0).liquidityParameter < LEAST_DEPTH) return undefined;

  const liquidityParameter = sum(provisions.map((each) => each.liquidityParameter));
  const reserves = reservesAtPrices(Number(liquidityParameter), prices);
  const parts = reserveParts({ liquidityParameter, reserves, provisions });
  return {
    liquidityParameter,
    reserves,
    undividedFees: 0n,
    provisions: provisions.map((each, index) => ({
      ...each,
      spareShares: at(shares, index).map((held, outcome) => held - at(at(parts, index), outcome)),
    })),
  };
}

/**
 * Ends a payout: pays each provision its amount and its fees, and the creator all that then remains.
 * A later call does nothing.
 */
export function returnProvisions(step: Step, amounts: Micros[]): void {
  const { core } = step.market;
  if (core.provisions.every(({ returned }) => returned)) return;
  creditFees(core);
  const creators = core.collateral - sum(amounts.slice(1));
  core.provisions = core.provisions.map((provision, index) => {
    const { providerId: accountId, liquidity: cost, takenOut } = provision;
    const amount = index === 0 ? creators : at(amounts, index);
    step.pay(accountId, amount);
    step.effects.activity.push({ type: 'liquidity_return', accountId, amount, cost });
    return {
      ...payFees(step, provision),
      takenOut: takenOut + amount,
      notice: null,
      returned: true,
    };
  });
}
