import { isNearEnough, isRewardedPrice } from '#shared/markets/rewards';
import type { Side } from '#shared/markets/trading';
import { fromDecimal, ONE, type Micros } from '#shared/money';
import type { OrderView } from '#shared/views';
import type { Contract } from './draft.ts';
import type { Quoted } from './quoted.ts';

type Resting = Pick<OrderView, 'outcomeId' | 'position' | 'side' | 'limitPrice'>;

/** The same order in terms of `contract`, if it is in that book. */
function inTermsOf(
  contract: Contract,
  order: Resting,
  outcomeCount: number,
): { side: Side; price: Micros } | undefined {
  const isSameOutcome = order.outcomeId === contract.outcomeId;
  if (!order.limitPrice || (!isSameOutcome && outcomeCount > 2)) return undefined;
  const price = fromDecimal(order.limitPrice);
  if (isSameOutcome === (order.position === contract.position)) return { side: order.side, price };
  return { side: order.side === 'buy' ? 'sell' : 'buy', price: ONE - price };
}

/** What the resting part of a limit order would earn by, at the price that the order leaves. */
export function rewardOutlook(
  contract: Contract,
  { terms, quote }: Quoted,
  open: Resting[],
  outcomeCount: number,
): 'earns' | 'needs other side' | undefined {
  const price = fromDecimal(quote.priceAfter);
  if (!terms.limitPrice || quote.restingShares === '0' || !isRewardedPrice(price)) return undefined;
  if (!isNearEnough(fromDecimal(String(terms.limitPrice)), price)) return undefined;
  const hasOtherSide = open
    .flatMap((order) => inTermsOf(contract, order, outcomeCount) ?? [])
    .some((order) => order.side !== terms.side && isNearEnough(order.price, price));
  return hasOtherSide ? 'earns' : 'needs other side';
}
