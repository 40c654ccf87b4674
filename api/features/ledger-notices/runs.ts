// Many fills make one notice, which is rewritten as more come.
import type { ClientSession } from 'mongoose';
import type { Time } from '../../engine/index.ts';
import { orderRowId, orders } from '../../exchange/index.ts';
import type { TransactionRow } from '../../ledger/index.ts';
import { MINUTE } from '../../shared/durations.ts';
import type { Deps } from '../deps.ts';
import { aboutMarket, marketsOf } from '../markets/index.ts';
import { noticeId, unreadAmong, type NewNotice } from '../notices/index.ts';
import { runRows, type Run } from './run-rows.ts';
import { wordFills, wordPayout } from './wording.ts';

/** A run takes in more lines for a minute, and for a quarter of an hour while it is unread. */
const SHORTEST_RUN_MS = MINUTE;
const LONGEST_RUN_MS = 15 * MINUTE;

type MarketLine = TransactionRow & { marketId: string };

const kindOf = ({ maker }: TransactionRow): Run['kind'] => (maker ? 'fill' : 'payout');
const runIdOf = (line: MarketLine): string => `${kindOf(line)}/${line.accountId}/${line.marketId}`;

function startRun(line: MarketLine, now: Time): Run {
  return {
    _id: runIdOf(line),
    kind: kindOf(line),
    accountId: line.accountId,
    marketId: line.marketId,
    key: `run:${line._id}`,
    startedAt: now,
    lineCount: 0,
    orderId: line.order?.id ?? null,
    legs: [],
    expiresAt: new Date(now + LONGEST_RUN_MS),
  };
}

function addLine(run: Run, { type, holding, order, shares = 0n, amount }: MarketLine): void {
  run.lineCount += 1;
  if (run.orderId !== order?.id) run.orderId = null;
  const claim = holding && { outcome: holding.outcome, position: holding.position };
  const leg = run.legs.find(
    (other) =>
      other.type === type &&
      other.claim?.outcome === claim?.outcome &&
      other.claim?.position === claim?.position,
  );
  if (leg) Object.assign(leg, { shares: leg.shares + shares, amount: leg.amount + amount });
  else run.legs.push({ type, ...(claim && { claim }), shares, amount });
}

async function openRuns(
  { db, now }: Deps,
  lines: MarketLine[],
  session: ClientSession,
): Promise<Map<string, Run>> {
  const recent = await runRows(db)
    .find({ _id: { $in: lines.map(runIdOf) }, expiresAt: { $gt: new Date(now()) } })
    .session(session)
    .lean();
  const unread = await unreadAmong(db, recent.map(noticeId), session);
  const open = recent.filter(
    (run) => unread.has(noticeId(run)) || now() < run.startedAt + SHORTEST_RUN_MS,
  );
  return new Map(open.map((run) => [run._id, run]));
}

async function noticesOf({ db }: Deps, runs: Run[], session: ClientSession): Promise<NewNotice[]> {
  const orderOf = ({ accountId, orderId }: Run): string => orderRowId(accountId, orderId ?? '');
  const marketOf = await marketsOf(db, runs, session);
  const filled = await orders
    .model(db)
    .distinct('_id', { _id: { $in: runs.map(orderOf) }, status: 'filled' }, { session });
  const complete = new Set(filled);

  return runs.map((run) => {
    const { accountId, kind, key } = run;
    const market = marketOf(run.marketId);
    const words =
      kind === 'fill'
        ? wordFills(run, market, complete.has(orderOf(run)))
        : wordPayout(run, market);
    return { accountId, kind, key, revises: true, ...words, ...aboutMarket(market) };
  });
}

/** Adds the fills and payouts among some lines to their runs, and gives those runs' notices. */
export async function gatherIntoRuns(
  deps: Deps,
  news: TransactionRow[],
  session: ClientSession,
): Promise<NewNotice[]> {
  const lines = news.filter((line): line is MarketLine => line.marketId !== undefined);
  if (lines.length === 0) return [];

  const byId = await openRuns(deps, lines, session);
  for (const line of lines) {
    const run = byId.get(runIdOf(line)) ?? startRun(line, deps.now());
    addLine(run, line);
    byId.set(run._id, run);
  }
  const runs = [...byId.values()];
  const writes = runs.map(({ _id, ...run }) => ({
    updateOne: { filter: { _id }, update: { $set: run }, upsert: true },
  }));
  await runRows(deps.db).bulkWrite(writes, { session });
  return noticesOf(deps, runs, session);
}
