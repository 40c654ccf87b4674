// Running totals of the statements' lines, so that a ranking is a walk along an index however long
// the history is. They are kept behind the ledger, which therefore does no more work for a trade.
import { type ClientSession, type Connection } from 'mongoose';
import {
  isProvider,
  marketsOf,
  type MarketLookup,
  type MarketRow,
} from '../../../exchange/index.ts';
import { transactions, type TransactionRow } from '../../../ledger/index.ts';
import { PERIODS } from '../../../shared/markets/leaderboard.ts';
import type { Time } from '../../../shared/time.ts';
import { boardOf, startOf } from './periods.ts';
import { bookmark, totals, type TotalRow } from './tables.ts';

const LINES_AT_ONCE = 5_000;
const FIELDS = 'accountId marketId type amount cost createdAt';

export const totalId = (board: string, accountId: string): string => `${board}/${accountId}`;

/**
 * Nothing counts in a market that the account provides for. Its pool is not trading, and what it wins there comes
 * out of its own pocket, which would be a free way to the top. So the house never appears.
 */
export const counts = (accountId: string, market: MarketRow): boolean =>
  !isProvider(market, accountId);

function addUp(lines: TransactionRow[], marketOf: MarketLookup, now: Time): TotalRow[] {
  const starts = PERIODS.map((period) => [period, startOf(period, now)] as const);
  const sums = new Map<string, TotalRow>();
  for (const { accountId, marketId, type, amount, cost, createdAt } of lines) {
    if (marketId === undefined || cost === undefined) continue;
    const market = marketOf(marketId);
    if (!counts(accountId, market)) continue;

    for (const [period, start] of starts) {
      // Only the present week and month are ever shown.
      if (createdAt < start) continue;
      for (const board of [
        boardOf(period, createdAt),
        boardOf(period, createdAt, market.category),
      ]) {
        const _id = totalId(board, accountId);
        const sum = sums.get(_id) ?? {
          _id,
          board,
          accountId,
          profit: 0n,
          volume: 0n,
          realised: false,
        };
        sum.profit += amount - cost;
        if (type === 'buy' || type === 'sell') sum.volume += amount;
        if (type !== 'buy') sum.realised = true;
        sums.set(_id, sum);
      }
    }
  }
  return [...sums.values()];
}

/** Answers whether lines remain. Processes that cross conflict on the bookmark, and one tries again. */
async function countNextLines(db: Connection, now: Time, session: ClientSession): Promise<boolean> {
  const counted = await bookmark(db).findById('bookmark', null, { session }).lean();
  const lines = await transactions
    .model(db)
    .find({ _id: { $gt: counted?.lastLine ?? '' } }, FIELDS, { session, batchSize: LINES_AT_ONCE })
    .sort('_id')
    .limit(LINES_AT_ONCE)
    .lean();
  const lastLine = lines.at(-1)?._id;
  if (!lastLine) return false;

  await bookmark(db).updateOne({ _id: 'bookmark' }, { lastLine }, { upsert: true, session });
  const updates = addUp(lines, await marketsOf(db, lines, session), now).map(
    ({ _id, board, accountId, profit, volume, realised }) => ({
      updateOne: {
        filter: { _id },
        update: { $set: { board, accountId }, $inc: { profit, volume }, $max: { realised } },
        upsert: true,
      },
    }),
  );
  // Past Mongoose, whose casting of each update would cost more than the update.
  const collection = db.collection<TotalRow>(totals(db).collection.name);
  if (updates.length > 0) await collection.bulkWrite(updates, { session, ordered: false });
  return lines.length === LINES_AT_ONCE;
}

export function totalNextLines(db: Connection, now: Time): Promise<boolean> {
  return db.transaction((session) => countNextLines(db, now, session));
}
