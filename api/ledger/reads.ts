import type { ClientSession, Connection, QueryFilter } from 'mongoose';
import type { LedgerAccount } from '../shared/custody/ledger-accounts.ts';
import type { Micros } from '../shared/money.ts';
import { balances } from './money-tables.ts';
import type { Table } from './table.ts';

/** Every read that is given the session sees the database as of one moment, between batches. */
export async function inSnapshot<T>(
  db: Connection,
  read: (session: ClientSession) => Promise<T>,
): Promise<T> {
  const session = await db.startSession({ snapshot: true });
  try {
    return await read(session);
  } finally {
    await session.endSession();
  }
}

export async function readBalance(
  db: Connection,
  account: LedgerAccount,
  session?: ClientSession,
): Promise<Micros> {
  return (await balances(db).findById(account, null, { session }).lean())?.amount ?? 0n;
}

/** An account that has never held money is left out. */
export async function readBalances(
  db: Connection,
  accounts: LedgerAccount[],
  session?: ClientSession,
): Promise<Map<LedgerAccount, Micros>> {
  const rows = await balances(db)
    .find({ _id: { $in: accounts } }, null, { session, batchSize: accounts.length + 1 })
    .lean();
  return new Map(rows.map(({ _id, amount }) => [_id, amount]));
}

export async function readFunds(
  db: Connection,
  accountId: string,
  session?: ClientSession,
): Promise<{ cash: Micros; reserved: Micros }> {
  const [cash, reserved] = [`cash:${accountId}`, `reserved:${accountId}`] as const;
  const found = await readBalances(db, [cash, reserved], session);
  return { cash: found.get(cash) ?? 0n, reserved: found.get(reserved) ?? 0n };
}

/** The sum of one amount over the rows that match. */
export async function totalOf<Row extends { _id: string; amount: Micros }>(
  db: Connection,
  table: Table<Row>,
  filter: QueryFilter<Row>,
  session: ClientSession,
  field: keyof Row & string = 'amount',
): Promise<Micros> {
  const [found] = await table
    .model(db)
    .aggregate<{ total: Micros }>()
    .match(filter)
    .group({ _id: null, total: { $sum: { $ifNull: [`$${field}`, 0n] } } })
    .session(session);
  return found?.total ?? 0n;
}
