import type { ClientSession, Connection } from 'mongoose';
import { holdings, type HoldingRow } from '../../exchange/index.ts';
import {
  balanceChanges,
  defineProjection,
  readBalances,
  rowsWritten,
  transactions,
  type TransactionRow,
} from '../../ledger/index.ts';
import { groupBy } from '../../shared/group-by.ts';
import type { Micros } from '../../shared/money.ts';

/** An account's money and shares as of one batch. */
export interface AccountSnapshot {
  cash: Micros;
  reserved: Micros;
  held: HoldingRow[];
  /** The cost of each provision that is not yet returned, by market. */
  pools: ReadonlyMap<string, Micros>;
  /** The profit of the holdings that are sold out or paid, of returned pools, and from fees. */
  settledPnl: Micros;
}

const BYTES_OF_A_ROW = 600;
const POOL_LINES: TransactionRow['type'][] = ['liquidity', 'liquidity_return'];

async function settledPnls(
  db: Connection,
  accountIds: string[],
  session: ClientSession,
): Promise<Map<string, Micros>> {
  const totals = await holdings
    .model(db)
    .aggregate<{ _id: string; total: Micros }>([
      { $match: { accountId: { $in: accountIds }, status: 'settled' } },
      { $group: { _id: '$accountId', total: { $sum: { $subtract: ['$returned', '$spent'] } } } },
    ])
    .session(session);
  return new Map(totals.map(({ _id, total }) => [_id, total]));
}

async function feesEarned(
  db: Connection,
  accountIds: string[],
  session: ClientSession,
): Promise<Map<string, Micros>> {
  const totals = await transactions
    .model(db)
    .aggregate<{ _id: string; total: Micros }>([
      { $match: { accountId: { $in: accountIds }, earnedAs: { $exists: true } } },
      { $group: { _id: '$accountId', total: { $sum: '$amount' } } },
    ])
    .session(session);
  return new Map(totals.map(({ _id, total }) => [_id, total]));
}

/** A holding is written for the last time when it settles, so its profit is added once. */
function withHoldings(snapshot: AccountSnapshot, rows: HoldingRow[]): AccountSnapshot {
  const written = new Set(rows.map(({ _id }) => _id));
  const held = snapshot.held.filter(({ _id }) => !written.has(_id));
  let { settledPnl } = snapshot;
  for (const row of rows) {
    if (row.status === 'active') held.push(row);
    else settledPnl += row.returned - row.spent;
  }
  return { ...snapshot, held, settledPnl };
}

/** Takes the lines oldest first. */
function withPools(snapshot: AccountSnapshot, lines: TransactionRow[]): AccountSnapshot {
  const pools = new Map(snapshot.pools);
  let { settledPnl } = snapshot;
  for (const { type, marketId, amount, cost } of lines) {
    // A gift to the house names no market.
    if (marketId === undefined) continue;
    const before = pools.get(marketId) ?? 0n;
    if (type === 'liquidity') {
      pools.set(marketId, before + amount);
      continue;
    }
    // Format 2 gave a returned pool no cost, and returned it whole.
    const returnedCost = cost ?? before;
    settledPnl += amount - returnedCost;
    if (returnedCost < before) pools.set(marketId, before - returnedCost);
    else pools.delete(marketId);
  }
  return { ...snapshot, pools, settledPnl };
}

/** The snapshot of the accounts that are in use, by account id. */
export const accountProjection = defineProjection<AccountSnapshot>({
  maxBytes: 32 * 2 ** 20,
  sizeOf: ({ held, pools }) => (held.length + pools.size + 1) * BYTES_OF_A_ROW,

  async load(db, ids, session) {
    const accounts = ids.flatMap((id) => [`cash:${id}`, `reserved:${id}`] as const);
    const balances = await readBalances(db, accounts, session);
    const active = await holdings
      .model(db)
      .find({ accountId: { $in: ids }, status: 'active' }, null, { session })
      .lean();
    const held = groupBy(active, ({ accountId }) => accountId);
    const settled = await settledPnls(db, ids, session);
    const earned = await feesEarned(db, ids, session);
    const poolLines = await transactions
      .model(db)
      .find({ accountId: { $in: ids }, type: { $in: POOL_LINES } }, null, { session })
      .sort('accountId -_id')
      .lean();
    const provided = groupBy(poolLines.reverse(), ({ accountId }) => accountId);
    const snapshotOf = (id: string): AccountSnapshot => ({
      cash: balances.get(`cash:${id}`) ?? 0n,
      reserved: balances.get(`reserved:${id}`) ?? 0n,
      held: held.get(id) ?? [],
      pools: new Map(),
      settledPnl: (settled.get(id) ?? 0n) + (earned.get(id) ?? 0n),
    });
    return new Map(ids.map((id) => [id, withPools(snapshotOf(id), provided.get(id) ?? [])]));
  },

  follow(batch, change) {
    for (const [account, amount] of balanceChanges(batch)) {
      const [kind, id = ''] = account.split(':');
      if (kind !== 'cash' && kind !== 'reserved') continue;
      change(id, (snapshot) => ({ ...snapshot, [kind]: snapshot[kind] + amount }));
    }
    for (const [id, rows] of groupBy(rowsWritten(batch, holdings), (row) => row.accountId)) {
      change(id, (snapshot) => withHoldings(snapshot, rows));
    }
    const lines = rowsWritten(batch, transactions);
    for (const { type, accountId, amount } of lines) {
      if (type !== 'fee_share') continue;
      change(accountId, (snapshot) => ({ ...snapshot, settledPnl: snapshot.settledPnl + amount }));
    }
    const poolLines = lines.filter(({ type }) => POOL_LINES.includes(type));
    for (const [id, own] of groupBy(poolLines, (line) => line.accountId)) {
      change(id, (snapshot) => withPools(snapshot, own));
    }
  },
});
