// The biggest moves in what one account holds and watches.
import type { Connection } from 'mongoose';
import type { HoldingRow, MarketRow } from '../../exchange/index.ts';
import { groupBy } from '../../shared/group-by.ts';
import { at } from '../../shared/invariant.ts';
import { leadingMove, LEAST_MOVE } from '../../shared/markets/moves.ts';
import type { Position } from '../../shared/markets/trading.ts';
import { abs, valueAt, type Micros } from '../../shared/money.ts';
import type { Time } from '../../shared/time.ts';
import { pricesAsOf, type PastPrices } from '../markets/index.ts';
import type { Activity } from './activity.ts';

/** Each of these takes a query of its own. Of more, those traded longest ago are left out. */
const MAX_TRADED_MARKETS = 20;

export interface Move {
  market: MarketRow;
  outcome: number;
  position: Position;
  from: Micros;
  /** Null if it is only watched. */
  shares: Micros | null;
}

/** The move that a trader's own order made is no news, so such a market counts from after it. */
async function startingPrices(
  db: Connection,
  rows: MarketRow[],
  since: Time,
  activity: Activity[],
): Promise<Map<MarketRow, PastPrices>> {
  const own = groupBy(activity, ({ marketId }) => marketId);
  const startOf = ({ _id }: MarketRow): Time => own.get(_id)?.[0]?.lastAt ?? since;
  const untouched = rows.filter(({ _id }) => !own.has(_id));
  const traded = rows
    .filter((row) => own.has(row._id) && row.pricedAt > startOf(row))
    .sort((a, b) => startOf(b) - startOf(a))
    .slice(0, MAX_TRADED_MARKETS);
  const [atVisit, afterTrades] = await Promise.all([
    pricesAsOf(db, untouched, since),
    Promise.all(
      traded.map(
        async (row) => [row, (await pricesAsOf(db, [row], startOf(row) + 1))(row)] as const,
      ),
    ),
  ]);
  return new Map([...untouched.map((row) => [row, atVisit(row)] as const), ...afterTrades]);
}

const distanceOf = ({ market, outcome, from }: Move): Micros =>
  abs(at(market.prices, outcome) - from);

/** What is held comes first, by the money that it gained or lost. */
function bySize(a: Move, b: Move): number {
  const money = (move: Move): Micros =>
    move.shares ? valueAt(move.shares, distanceOf(move)) : -1n;
  return Number(money(b) - money(a) || distanceOf(b) - distanceOf(a));
}

function movesIn(market: MarketRow, then: PastPrices, held: HoldingRow[] | undefined): Move[] {
  const outcomes = market.outcomeNames.map((name, outcome) => {
    const from = then[outcome] ?? undefined;
    return { name, outcome, change: from === undefined ? from : at(market.prices, outcome) - from };
  });
  const leading = leadingMove(outcomes, ({ change }) => change)?.outcome.outcome ?? 0;
  const claims = held ?? [{ outcome: leading, position: 'yes', shares: null } as const];
  return claims.flatMap(({ outcome, position, shares }) => {
    const from = then[outcome] ?? null;
    return from === null ? [] : { market, outcome, position, from, shares };
  });
}

/** One for each market, biggest first. */
export async function movesSince(
  db: Connection,
  rows: MarketRow[],
  { since, held, activity }: { since: Time; held: HoldingRow[]; activity: Activity[] },
): Promise<Move[]> {
  const heldIn = groupBy(held, ({ marketId }) => marketId);
  const starts = await startingPrices(db, rows, since, activity);
  return [...starts]
    .flatMap(([market, then]) =>
      movesIn(market, then, heldIn.get(market._id))
        .filter((move) => distanceOf(move) >= LEAST_MOVE)
        .sort(bySize)
        .slice(0, 1),
    )
    .sort(bySize);
}
