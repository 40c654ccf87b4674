// The demo's traders go on trading, once an hour, so that on any later day its markets have moved.
import { createdBy, markets, requireMarket, type MarketRow } from '../../../exchange/index.ts';
import type { Job } from '../../../platform/async/jobs.ts';
import { at } from '../../../shared/invariant.ts';
import { DAY, HOUR, MINUTE } from '../../../shared/time.ts';
import type { Deps } from '../../deps.ts';
import { ensureDemoUser } from '../../identity/index.ts';
import type { NewOrder } from '../../trading/index.ts';
import { demoProgress } from '../tables.ts';
import { chance, restingBids } from './script.ts';
import { place, TRADER_COUNT } from './seed.ts';

/** A price wanders about this far from where it opened, as a part of that. */
const WANDER = 0.25;

/** Towards a level that changes each day, so that a price moves and yet stays near its opening. */
function orderAt(hour: number, market: MarketRow): NewOrder {
  const { _id: marketId, outcomeNames, openingPrices, prices, liquidityParameter } = market;
  const day = Math.floor((hour * HOUR) / DAY);
  const outcome = Math.floor(chance(marketId, day, 'outcome') * Math.min(prices.length - 1, 3));
  const level = Number(at(openingPrices, outcome)) * (1 + WANDER * (2 * chance(marketId, day) - 1));
  return {
    id: `demo-${marketId}-hour-${hour}`,
    marketId,
    outcome: at(outcomeNames, outcome),
    side: 'buy',
    position: Number(at(prices, outcome)) < level ? 'yes' : 'no',
    shares: (liquidityParameter * BigInt(Math.round(20 + 130 * chance(marketId, hour)))) / 1_000n,
  };
}

/** What the trades take from the books is put back each day. */
function bidsAt(hour: number, { _id, outcomeNames, prices }: MarketRow): NewOrder[] {
  const day = Math.floor((hour * HOUR) / DAY);
  const expiresAt = new Date((day + 2) * DAY);
  return restingBids(_id, outcomeNames, prices).map((bid) => ({
    ...bid,
    id: `${bid.id}-${day}`,
    expiresAt,
  }));
}

/** An order's id names its hour or day, so a restart or a second process places none again. */
export async function driftDemo(deps: Deps): Promise<void> {
  const { db, ledger } = deps;
  const now = deps.now();
  const progress = await demoProgress(db).findById('demo').lean();
  if (!deps.settings.demo || !progress?.done || now < progress.today + HOUR) return;

  const hour = Math.floor(now / HOUR);
  const idOf = async (handle: string): Promise<string> => (await ensureDemoUser(deps, handle)).id;
  const quiet = await markets
    .model(db)
    .find({
      ...createdBy(await idOf('demo-house')),
      status: 'active',
      closesAt: { $gt: now },
      pricedAt: { $lt: hour * HOUR },
    })
    .lean();
  for (const market of quiet) {
    const trader = await idOf(
      `demo-trader-${1 + Math.floor(chance(hour, market._id) * TRADER_COUNT)}`,
    );
    await place(ledger, trader, orderAt(hour, market));
    if (Math.floor(market.pricedAt / DAY) === Math.floor(now / DAY)) continue;
    const maker = await idOf('demo-maker');
    const bids = bidsAt(hour, await requireMarket(db, market._id));
    await Promise.all(bids.map((bid) => place(ledger, maker, bid)));
  }
}

export function demoDriftJob(deps: Deps): Job {
  return { name: 'demo-drift', everyMs: 5 * MINUTE, run: () => driftDemo(deps) };
}
