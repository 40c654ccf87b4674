// Totals for each day and month, kept behind the ledger. An order does no work for them, and a
// reader reads a fixed number of rows. They start from the first batch, so they cover all history.
import type { ClientSession, Connection } from 'mongoose';
import { marketsOf } from '../../../exchange/index.ts';
import { digestsAfter, transactions, type Digest } from '../../../ledger/index.ts';
import { coalesceCalls } from '../../../platform/async/coalesce-calls.ts';
import { memoizePer } from '../../../platform/memoize.ts';
import { invariant } from '../../../shared/invariant.ts';
import type { Time } from '../../../shared/time.ts';
import { countEnding, countLine, countPosting } from './measures.ts';
import { addTo, combine, measuresIn, periodId, periodOf, readAllTime, SPANS } from './periods.ts';
import { ALL_TIME, lastTrades, periods, type PeriodRow, type Sums } from './tables.ts';

/** Batches and their lines together. */
const STEP_SIZE = 5_000;

/** What one step adds to each period, by its id. */
class Additions extends Map<string, Sums> {
  to(id: string): Sums {
    const sums = this.get(id) ?? {};
    this.set(id, sums);
    return sums;
  }
}

async function countMoney(
  db: Connection,
  digests: Digest[],
  additions: Additions,
  session: ClientSession,
): Promise<void> {
  const marketOf = await marketsOf(
    db,
    digests.flatMap(({ lines }) => lines),
    session,
  );
  const endedIds = digests.flatMap(({ ended }) => ended.map(({ _id }) => _id));
  const found = await transactions
    .model(db)
    .find({ _id: { $in: endedIds } }, null, { session })
    .lean();
  const storedLines = new Map(found.map((line) => [line._id, line]));

  for (const { at, postings, lines, ended } of digests) {
    const sums: Sums = {};
    for (const posting of postings) countPosting(sums, posting);
    for (const line of lines) {
      countLine(sums, line, line.marketId === undefined ? undefined : marketOf(line.marketId));
    }
    for (const { _id, status } of ended) {
      const line = storedLines.get(_id);
      invariant(line, 'lines are never deleted');
      countEnding(sums, { ...line, status });
    }
    for (const id of [ALL_TIME, ...SPANS.map((span) => periodId(span, periodOf(span, at)))]) {
      for (const [measure, amount] of measuresIn(sums)) addTo(additions.to(id), measure, amount);
    }
  }
}

/** Answers whether the trade is the trader's first of its day. */
function countTrader(additions: Additions, at: Time, before: Time | undefined): boolean {
  const newSpans = SPANS.filter(
    (span) => before === undefined || periodOf(span, before) < periodOf(span, at),
  );
  for (const span of newSpans) {
    const sums = additions.to(periodId(span, periodOf(span, at)));
    addTo(sums, 'traders', 1n);
    addTo(sums, 'lastSeen', 1n);
    if (before === undefined) continue;
    addTo(additions.to(periodId(span, periodOf(span, before))), 'lastSeen', -1n);
  }
  return newSpans.length > 0;
}

async function countTraders(
  db: Connection,
  digests: Digest[],
  additions: Additions,
  session: ClientSession,
): Promise<void> {
  const trades = digests.flatMap(({ at, lines }) =>
    lines.filter(({ order }) => order).map(({ accountId }) => ({ accountId, at })),
  );
  const ids = [...new Set(trades.map(({ accountId }) => accountId))];
  const known = await lastTrades(db)
    .find({ _id: { $in: ids } }, null, { session })
    .lean();
  const stored = new Map(known.map(({ _id, at }) => [_id, at]));
  const changed = new Map<string, Time>();
  for (const { accountId, at } of trades) {
    const before = changed.get(accountId) ?? stored.get(accountId);
    if (countTrader(additions, at, before)) changed.set(accountId, at);
  }
  if (changed.size === 0) return;
  await lastTrades(db).bulkWrite(
    [...changed].map(([_id, at]) => ({
      updateOne: { filter: { _id }, update: { at }, upsert: true },
    })),
    { session },
  );
}

/** Answers whether batches remain. Processes that cross conflict on `all`, and one tries again. */
async function countNextBatches(db: Connection, session: ClientSession): Promise<boolean> {
  const digests: Digest[] = [];
  let size = 0;
  for await (const digest of digestsAfter(db, (await readAllTime(db, session)).seq, session)) {
    digests.push(digest);
    size += 1 + digest.lines.length;
    if (size >= STEP_SIZE) break;
  }
  const last = digests.at(-1);
  if (!last) return false;
  const { seq, at } = last;
  await periods(db).updateOne({ _id: ALL_TIME }, { seq, at }, { upsert: true, session });

  const additions = new Additions();
  await countMoney(db, digests, additions, session);
  await countTraders(db, digests, additions, session);
  const rows: PeriodRow[] = await periods(db)
    .find({ _id: { $in: [...additions.keys()] } }, null, { session })
    .lean();
  const stored = new Map(rows.map(({ _id, sums }) => [_id, sums]));
  for (const [_id, added] of additions) {
    const sums = combine([stored.get(_id) ?? {}, added]);
    await periods(db).updateOne({ _id }, { sums }, { upsert: true, session });
  }
  return size >= STEP_SIZE;
}

const stepOf = memoizePer((db: Connection) =>
  coalesceCalls(() => db.transaction((session) => countNextBatches(db, session))),
);

/** Counts one step's worth of batches, and answers whether more remain. */
export const tally = (db: Connection): Promise<boolean> => stepOf(db)();
