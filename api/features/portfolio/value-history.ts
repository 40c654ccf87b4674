import type { ClientSession, Connection } from 'mongoose';
import { holdings, marketsOf, type HoldingRow } from '../../exchange/index.ts';
import { inSnapshot, readFunds, transactions } from '../../ledger/index.ts';
import { groupBy } from '../../shared/group-by.ts';
import { at } from '../../shared/invariant.ts';
import { ADDS_SHARES, RANGE_MS, type ChartRange } from '../../shared/markets/trading.ts';
import { sum, toDecimal, type Micros } from '../../shared/money.ts';
import { toIso, type Time } from '../../shared/time.ts';
import type { ValuePointView } from '../../shared/views.ts';
import type { Deps } from '../deps.ts';
import { priceSeries, spanFor } from '../markets/index.ts';
import { poolValues } from './pool-history.ts';
import { currentValueOf, valueOf } from './valuation.ts';

const MAX_PERIODS = 370;

/** The starts of the periods that the chart samples: multiples of `span`, from `from` on. */
interface Periods {
  from: Time;
  span: number;
  starts: Time[];
}

/** What one period did to the money, and to a holding if it names one. */
interface Movement extends Pick<HoldingRow, 'marketId' | 'outcome' | 'position' | 'shares'> {
  start: Time;
  holdingId: string | undefined;
  money: Micros;
}

function periodsBetween(earliest: Time, end: Time): Periods {
  const span = spanFor(end - earliest, MAX_PERIODS);
  const from = earliest - (earliest % span);
  const length = Math.max(Math.ceil((end - from) / span), 0);
  return { from, span, starts: Array.from({ length }, (_, index) => from + index * span) };
}

function movementsIn(
  db: Connection,
  accountId: string,
  { from, span }: Periods,
  session: ClientSession,
): Promise<Movement[]> {
  const start = { $toDouble: { $subtract: ['$createdAt', { $mod: ['$createdAt', span] }] } };
  const sign = { $cond: [{ $in: ['$type', ADDS_SHARES] }, 1, -1] };
  const holding = { holdingId: '$holding.id', outcome: '$holding.outcome' };
  return transactions
    .model(db)
    .aggregate<Movement>([
      { $match: { accountId, createdAt: { $gte: from } } },
      {
        $group: {
          _id: { start, marketId: '$marketId', position: '$holding.position', ...holding },
          money: { $sum: '$cashChange' },
          shares: { $sum: { $multiply: ['$shares', sign] } },
        },
      },
      { $replaceWith: { $mergeObjects: ['$_id', { money: '$money', shares: '$shares' }] } },
    ])
    .session(session)
    .exec();
}

/** A figure at the start of each period, found by undoing the movements from the present. */
function rewind(
  present: Micros,
  moves: Movement[],
  field: 'money' | 'shares',
  { starts }: Periods,
): Micros[] {
  const last = starts.at(-1) ?? 0;
  const byPeriod = groupBy(moves, (move) => Math.min(move.start, last));
  let figure = present;
  return starts
    .toReversed()
    .map((start) => (figure -= sum((byPeriod.get(start) ?? []).map((move) => move[field]))))
    .reverse();
}

/** Rebuilt from the statement and the markets' candles, so nothing is stored for this chart. */
export function valueHistory(
  { db, now }: Deps,
  accountId: string,
  range: ChartRange,
): Promise<ValuePointView[]> {
  return inSnapshot(db, async (session) => {
    const oldestFirst = { session, sort: { _id: 1 } };
    const first = await transactions.model(db).findOne({ accountId }, null, oldestFirst).lean();
    if (!first) return [];
    const end = now();
    const periods = periodsBetween(Math.max(first.createdAt, end - RANGE_MS[range]), end);

    const { cash, reserved } = await readFunds(db, accountId, session);
    const held = await holdings
      .model(db)
      .find({ accountId, status: 'active' }, null, { session })
      .lean();
    const moves = await movementsIn(db, accountId, periods, session);
    const market = await marketsOf(db, [...held, ...moves], session);
    const values = rewind(cash + reserved, moves, 'money', periods);

    const heldById = new Map(held.map((row) => [row._id, row]));
    const movesOf = groupBy(moves, (move) => move.holdingId);
    for (const id of new Set([...heldById.keys(), ...movesOf.keys()])) {
      if (id === undefined) continue;
      const own = movesOf.get(id) ?? [];
      const { marketId, outcome, position } = heldById.get(id) ?? at(own, 0);
      const series = await priceSeries(db, market(marketId), periods.from, periods.span);
      rewind(heldById.get(id)?.shares ?? 0n, own, 'shares', periods).forEach((shares, period) => {
        const start = at(periods.starts, period);
        const { prices } = series.findLast(({ time }) => time < start) ?? at(series, 0);
        values[period] = at(values, period) + valueOf({ outcome, position, shares }, prices);
      });
    }

    const positions = held.map((row) => currentValueOf(row, market(row.marketId)));
    const pools = await poolValues(db, accountId, periods.starts, session);
    const times = [...periods.starts, end];
    return [...values, cash + reserved + sum(positions)].map((value, index) => ({
      time: toIso(at(times, index)),
      value: toDecimal(value + at(pools, index)),
    }));
  });
}
