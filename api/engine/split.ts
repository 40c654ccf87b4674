// A new outcome is a part of "Other" that gets a name. Whatever paid if Other won now pays if either
// of the two does, and whatever did not still does not, so no payout changes.
import { refuse, refuseField, type Refusal } from '../shared/errors.ts';
import { at, invariant } from '../shared/invariant.ts';
import { MAX_OUTCOMES, MAX_SPLIT_HOLDINGS } from '../shared/limits.ts';
import { max, ONE, sum, TICK, type Micros } from '../shared/money.ts';
import { cents, count } from './figures.ts';
import { cancelResting } from './fills.ts';
import { knowsEveryHolder } from './holders.ts';
import { addShares, holdingFor, mergePairs, removeShares } from './holdings.ts';
import { addMissingBooks, isTrading, prices, restingSales, type Market } from './market.ts';
import { provisionShares, restock } from './provisions.ts';
import { Step } from './step.ts';
import type { Effects, Holding, Time } from './types.ts';

const SPLIT_LINE = { type: 'split', order: null, amount: 0n, cost: 0n } as const;

/** The prices with the new outcome's last. None is zero, which no pool can show. */
function pricesAfter(before: Micros[], other: number, price: Micros): Micros[] {
  const after = [...before.with(other, at(before, other) - price), price].map((each) =>
    max(each, 1n),
  );
  const highest = after.reduce(max);
  return after.with(after.indexOf(highest), highest + ONE - sum(after));
}

function refuseSplit(market: Market, other: number, price: Micros, now: Time): Refusal | undefined {
  const { core } = market;
  if (!isTrading(core, now)) return refuse('market_closed', 'This market is closed to trading.');
  if (core.reserves.length >= MAX_OUTCOMES) {
    return refuse('limit_reached', `A market has at most ${MAX_OUTCOMES} outcomes.`);
  }
  const whole = at(prices(core), other);
  if (price >= TICK && whole - price >= TICK) return undefined;
  const rule = `The new outcome takes its price out of ${cents(whole)}, and both keep at least ${cents(TICK)}.`;
  return refuseField('probability', rule);
}

/** How many holdings and orders the split of one holding writes. */
function rowsFor(market: Market, holding: Holding): number {
  if (holding.position === 'yes') return 2;
  return market.core.reserves.length + restingSales(market, holding).length;
}

/** Gives a holding's owner as many shares of an outcome, with a `part` of $1 of what it cost. */
function grant(step: Step, from: Holding, outcome: number, part: Micros): void {
  const { accountId, shares } = from;
  const fee = ((from.feesInCost ?? 0n) * part) / ONE;
  const cost = fee + ((from.cost - (from.feesInCost ?? 0n)) * part) / ONE;
  const holding = holdingFor(step, { accountId, outcome, position: 'yes', side: 'buy' });
  addShares(holding, shares, cost, fee);
  from.cost -= cost;
  if (fee > 0n) {
    from.fees = (from.fees ?? 0n) - fee;
    from.feesInCost = (from.feesInCost ?? 0n) - fee;
  }
  // A holding that ends has its cost back, and one that stays never spent that part.
  if (from.position === 'no') from.returned += cost;
  else from.spent -= cost;
  step.touchHolding(from);
  step.effects.activity.push({ ...SPLIT_LINE, holding, shares });
}

/** A NO on Other would pay if the new outcome won, so it becomes a YES on each one named before. */
function convertNo(step: Step, holding: Holding, after: Micros[]): void {
  for (const entry of restingSales(step.market, holding))
    cancelResting(step, entry, 'market_changed');
  const { shares } = holding;
  step.effects.activity.push({ ...SPLIT_LINE, holding, shares: -shares });
  const named = [...after.slice(0, -1).entries()].filter(
    ([outcome]) => outcome !== holding.outcome,
  );
  let left = sum(named.map(([, price]) => price));
  for (const [outcome, price] of named) {
    grant(step, holding, outcome, (price * ONE) / left);
    left -= price;
  }
  removeShares(step, holding, shares, 0n);
}

/** Adds an outcome at the end, with `price` out of that of `other`. A refusal changes nothing. */
export function splitOutcome(
  market: Market,
  other: number,
  price: Micros,
  now: Time,
): Effects | Refusal {
  const { core } = market;
  invariant(knowsEveryHolder(market), 'every holding is in memory');
  invariant(core.reserves.length > 2, 'the outcomes have a book each');
  const refusal = refuseSplit(market, other, price, now);
  if (refusal) return refusal;
  const held = [...market.holdings].filter(({ outcome }) => outcome === other);
  if (held.reduce((rows, holding) => rows + rowsFor(market, holding), 0) > MAX_SPLIT_HOLDINGS) {
    return refuse(
      'limit_reached',
      `A new outcome can change at most ${count(MAX_SPLIT_HOLDINGS)} positions and orders.`,
    );
  }

  const before = prices(core);
  const after = pricesAfter(before, other, price);
  const shares = provisionShares(core).map((own) => [...own, at(own, other)]);
  const stock = restock(core, shares, after);
  if (!stock)
    return refuse('limit_reached', 'The pool has too few shares left to price another outcome.');

  const step = new Step(market, now);
  Object.assign(core, stock, { openingPrices: [...core.openingPrices, 0n] });
  addMissingBooks(market);
  for (const holding of held) {
    if (holding.position === 'no') convertNo(step, holding, after);
    else grant(step, holding, before.length, (price * ONE) / at(before, other));
  }
  mergePairs(step);
  return step.finish();
}
