// A taker pays `rate × p × (1 − p)` for each share, at the price `p` at which that share trades. The
// sum does not depend on how an order is cut up, so splitting one can only add rounding.
import { feeOn } from '../shared/markets/pricing.ts';
import { min, sum, type Micros } from '../shared/money.ts';
import type { Fill } from './fills.ts';
import type { Step } from './step.ts';
import type { Taker } from './taker.ts';

/** Of a fee, what is owed to the liquidity of one maker. The rest is owed to the pool's. */
export interface MakerPart {
  accountId: string;
  amount: Micros;
}

export interface Fee {
  amount: Micros;
  makers: MakerPart[];
}

export const NO_FEE: Fee = { amount: 0n, makers: [] };

/** By then a fee of any size has settled, unless rounding keeps it swinging. */
const SETTLING_ROUNDS = 24;

export function feeAtPrice(rate: Micros, shares: Micros, price: Micros, makerId: string): Fee {
  const amount = feeOn(shares, price, rate);
  return { amount, makers: [{ accountId: makerId, amount }] };
}

/** What a fill costs a buyer or brings a seller in all. */
export const withFee = (side: Taker['side'], amount: Micros, fee: Micros): Micros =>
  side === 'buy' ? amount + fee : amount - fee;

/** The same fee at another amount, which rounding has called for. */
function adjusted(fee: Fee, amount: Micros): Fee {
  return amount >= fee.amount ? { ...fee, amount } : { amount, makers: [] };
}

/**
 * Makes a trade whose amount and fee together meet the taker's `amount`, if it has one. A fee is at
 * most a tenth of its trade, so setting aside the last try's fee gains a digit with every round.
 */
export function tradeWithFee<Trade extends { fill: Fill }>(
  taker: Taker,
  attempt: (taker: Taker) => Trade,
  feeOf: (trade: Trade) => Fee,
): { trade: Trade; fee: Fee } {
  const { side, amount: total } = taker;
  for (let setAside = 0n, round = 1; ; round++) {
    const budget = total === null ? null : withFee(side, total, -setAside);
    const trade = attempt({ ...taker, amount: budget });
    const { shares, amount } = trade.fill;
    if (shares === 0n) return { trade, fee: NO_FEE };
    const due = feeOf(trade);
    const fee = adjusted(due, min(due.amount, amount));
    if (total === null) return { trade, fee };

    /** How much more the fee would have to be for the total to be met exactly. */
    const short = (side === 'buy' ? total - amount : amount - total) - fee.amount;
    const isBoundOtherwise = amount !== budget;
    if (short >= 0n && (short <= 1n || side === 'sell')) {
      return { trade, fee: adjusted(fee, fee.amount + short) };
    }
    if (
      side === 'sell'
        ? isBoundOtherwise
        : short > 0n && (isBoundOtherwise || round > SETTLING_ROUNDS)
    ) {
      return { trade, fee };
    }
    setAside = fee.amount;
  }
}

/** Who gets an order's fees. */
export interface FeeShares {
  makers: Map<string, Micros>;
  providers: Micros;
  house: Micros;
}

/** Half goes to whoever gave the liquidity, and the house gets the rest, with the rounding. */
export function divideFees(fees: Fee[]): FeeShares {
  const total = sum(fees.map(({ amount }) => amount));
  const parts = new Map<string, Micros>();
  for (const { accountId, amount } of fees.flatMap(({ makers }) => makers)) {
    parts.set(accountId, (parts.get(accountId) ?? 0n) + amount);
  }
  const makers = new Map([...parts].map(([accountId, part]) => [accountId, part / 2n]));
  const providers = (total - sum([...parts.values()])) / 2n;
  return { makers, providers, house: total - providers - sum([...makers.values()]) };
}

/** Makers and the house are paid at once. The providers' half waits, so that no order visits them. */
export function passOnFees(
  step: Step,
  { makers, providers, house }: FeeShares,
  houseId: string,
): void {
  const { core } = step.market;
  core.collateral -= sum([...makers.values(), providers, house]);
  core.undividedFees += providers;
  for (const [accountId, amount] of makers) step.shareFee(accountId, amount, 'maker');
  step.shareFee(houseId, house, 'house');
}
