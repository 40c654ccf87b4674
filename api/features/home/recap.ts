// What changed for an account since a time. Home and the digest both tell it.
import { marketsOf, outcomeIdOf, type MarketRow } from '../../exchange/index.ts';
import { at } from '../../shared/invariant.ts';
import { averagePrice, toDecimal } from '../../shared/money.ts';
import type { Time } from '../../shared/time.ts';
import type { MarketView, RecapItemView, RecapView } from '../../shared/views.ts';
import type { Deps } from '../deps.ts';
import { presentMarkets, watchedIds } from '../markets/index.ts';
import { accountProjection } from '../portfolio/index.ts';
import { activitySince, type Activity } from './activity.ts';
import { movesSince, type Move } from './own-moves.ts';

const MAX_EVENTS = 12;
const MAX_MOVES = 6;

export type Recap = Pick<RecapView, 'items' | 'omitted'>;

/** An item, but for its market's view, which is made only for those that find room. */
interface Entry {
  row: MarketRow;
  present: (market: MarketView) => RecapItemView;
}

function resultEntry(row: MarketRow, payout?: Activity): Entry {
  const paid = payout
    ? { amount: toDecimal(payout.amount), profit: toDecimal(payout.amount - payout.cost) }
    : null;
  return { row, present: (market) => ({ kind: 'result', market, paid }) };
}

function fillEntry(row: MarketRow, { type, unattended, shares, amount }: Activity): Entry[] {
  if (!unattended || (type !== 'buy' && type !== 'sell')) return [];
  const fill = {
    outcomeId: outcomeIdOf(row._id, unattended.outcome),
    position: unattended.position,
    side: type,
    shares: toDecimal(shares),
    price: toDecimal(averagePrice(amount, shares)),
  };
  return [{ row, present: (market) => ({ kind: 'fill', market, ...fill }) }];
}

function moveEntry({ market: row, outcome, position, from, shares }: Move): Entry {
  const move = {
    outcomeId: outcomeIdOf(row._id, outcome),
    position,
    fromProbability: toDecimal(from),
    shares: shares === null ? null : toDecimal(shares),
  };
  return { row, present: (market) => ({ kind: 'move', market, ...move }) };
}

/** A market is told of in one way: by its result, or else its fills, or else its move. */
export async function readRecap(deps: Deps, accountId: string, since: Time): Promise<Recap> {
  const { db } = deps;
  const [account, watchlist, activity] = await Promise.all([
    accountProjection(deps).get(accountId),
    watchedIds(db, accountId),
    activitySince(db, accountId, since),
  ]);
  const held = account?.held ?? [];
  const bookmarks = watchlist.map((marketId) => ({ marketId }));
  const rowOf = await marketsOf(db, [...held, ...bookmarks, ...activity]);
  const holds = new Set(held.map(({ marketId }) => rowOf(marketId)));
  const watched = watchlist.map(rowOf).filter((row) => !row.hidden && !holds.has(row));

  const payouts = activity.filter(({ type }) => type === 'payout');
  const paid = new Set(payouts.map(({ marketId }) => rowOf(marketId)));
  const decided = watched.filter((row) => (row.resolution?.resolvedAt ?? 0) > since);
  const events = [
    ...payouts.map((payout) => resultEntry(rowOf(payout.marketId), payout)),
    ...activity.flatMap((each) => {
      const row = rowOf(each.marketId);
      return paid.has(row) ? [] : fillEntry(row, each);
    }),
  ];
  const told = new Set(events.map(({ row }) => row));
  events.push(...decided.filter((row) => !told.has(row)).map((row) => resultEntry(row)));

  const open = [...holds, ...watched].filter((row) => row.status !== 'resolved' && !told.has(row));
  const moves = await movesSince(db, open, { since, held, activity });
  const entries = [...events.slice(0, MAX_EVENTS), ...moves.slice(0, MAX_MOVES).map(moveEntry)];
  const views = await presentMarkets(
    deps,
    entries.map(({ row }) => row),
  );
  return {
    items: entries.map(({ present }, index) => present(at(views, index))),
    omitted: Math.max(0, events.length - MAX_EVENTS),
  };
}
