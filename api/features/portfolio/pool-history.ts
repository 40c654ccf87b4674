// An account's pools in the chart of its value. Their past shares are not stored, so in the past
// they stand at what was put in.
import type { ClientSession, Connection } from 'mongoose';
import { marketsOf, realizedCostOf } from '../../exchange/index.ts';
import { transactions } from '../../ledger/index.ts';
import { sum, type Micros } from '../../shared/money.ts';
import type { Time } from '../../shared/time.ts';
import { poolWorthOf } from './valuation.ts';

/** What the account had in pools just before each of `times`, and lastly what they are worth now. */
export async function poolValues(
  db: Connection,
  accountId: string,
  times: Time[],
  session: ClientSession,
): Promise<Micros[]> {
  const lines = await transactions
    .model(db)
    .find({ accountId, type: { $in: ['liquidity', 'liquidity_return'] } }, null, { session })
    .lean();
  const marketOf = await marketsOf(db, lines, session);
  const changes = lines.flatMap((line) => {
    const { type, amount, marketId, createdAt } = line;
    if (marketId === undefined) return [];
    const change =
      type === 'liquidity' ? amount : -(realizedCostOf(line, marketOf(marketId)) ?? 0n);
    return { marketId, createdAt, change };
  });
  const putInBefore = (time: Time): Micros =>
    sum(changes.filter(({ createdAt }) => createdAt < time).map(({ change }) => change));
  const marketIds = [...new Set(changes.map(({ marketId }) => marketId))];
  const present = marketIds.map((id) => poolWorthOf(marketOf(id), accountId).value);
  return [...times.map(putInBefore), sum(present)];
}
