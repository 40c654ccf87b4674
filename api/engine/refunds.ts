// Who gets what when a void refunds. The plan follows from the market as it stands, and paying its
// first accounts leaves the plan of the rest as it was. So a payout stores no progress of its own.
import { groupBy } from '../shared/group-by.ts';
import { at } from '../shared/invariant.ts';
import { isRefund } from '../shared/markets/results.ts';
import { max, min, sum, type Micros } from '../shared/money.ts';
import { costApartFromFees, netPaidIn } from './holdings.ts';
import { bySerial, type Market } from './market.ts';
import { apportion } from './terms.ts';
import type { Holding, MarketCore } from './types.ts';

/** The lifetime figures of some of an account's holdings, ended ones too. */
export type HoldingTotals = Pick<Holding, 'accountId' | 'spent' | 'returned' | 'fees'>;

export interface Refund {
  accountId: string;
  claim: Micros;
  amount: Micros;
}

export interface RefundPlan {
  /** For what they hold, in the order of paying: the traders, and then the creator. */
  holders: (Refund & { holdings: Holding[] })[];
  /** In the provisions' order. The creator's amount is whatever is left. */
  provisions: Refund[];
}

const clamp = (value: Micros, most: Micros): Micros => min(max(value, 0n), most);

/** Meets each claim in full, or else all in proportion, to the last millionth. */
export function payInProportion(available: Micros, claims: Micros[]): Micros[] {
  return apportion(min(available, sum(claims)), claims);
}

/** What each account has paid for shares less what it has had for them, fees aside. */
export function netPaidByAccount(totals: HoldingTotals[]): Map<string, Micros> {
  const byAccount = groupBy(totals, ({ accountId }) => accountId);
  return new Map([...byAccount].map(([accountId, own]) => [accountId, sum(own.map(netPaidIn))]));
}

/**
 * A claim is what an account paid in less what it took out, and at most the cost of what it still
 * holds. Profit that it took by trading counts against its provision, and the other way round.
 */
export function planRefunds(
  { collateral, provisions }: Pick<MarketCore, 'collateral' | 'provisions'>,
  holdings: Iterable<Holding>,
  netPaid: Map<string, Micros>,
): RefundPlan {
  const netProvided = new Map(
    provisions.map((each) => [each.providerId, each.putIn - each.takenOut]),
  );
  const netOf = (own: Map<string, Micros>, other: Map<string, Micros>, accountId: string): Micros =>
    (own.get(accountId) ?? 0n) + min(other.get(accountId) ?? 0n, 0n);

  const byAccount = groupBy([...holdings].sort(bySerial), ({ accountId }) => accountId);
  const holders = [...byAccount].map(([accountId, held]) => ({
    accountId,
    holdings: held,
    claim: clamp(netOf(netPaid, netProvided, accountId), sum(held.map(costApartFromFees))),
  }));
  const providers = provisions.map(({ providerId: accountId, liquidity }) => ({
    accountId,
    claim: clamp(netOf(netProvided, netPaid, accountId), liquidity),
  }));

  let left = collateral;
  function pay<Claimant extends { claim: Micros }>(
    rank: Claimant[],
  ): (Claimant & { amount: Micros })[] {
    const amounts = payInProportion(
      left,
      rank.map(({ claim }) => claim),
    );
    left -= sum(amounts);
    return rank.map((claimant, index) => ({ ...claimant, amount: at(amounts, index) }));
  }

  const creator = at(providers, 0);
  const traders = pay(holders.filter(({ accountId }) => accountId !== creator.accountId));
  const otherProviders = pay(providers.slice(1));
  const creatorsShares = pay(holders.filter(({ accountId }) => accountId === creator.accountId));
  return {
    holders: [...traders, ...creatorsShares],
    provisions: [{ ...creator, amount: left }, ...otherProviders],
  };
}

/**
 * Whether a refund waits for `netPaid`. Releasing an order can merge shares, so it is read only once
 * none rests. A later reading gives the same plan: no refund is more than its account's net.
 */
export function needsNetPaid({ core, restingShares, netPaid }: Market): boolean {
  return isRefund(core.payouts) && restingShares === 0n && netPaid === null;
}
