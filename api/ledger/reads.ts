import type { ClientSession, Connection } from 'mongoose';
import type { LedgerAccount } from '../engine/index.ts';
import type { Micros } from '../shared/money.ts';
import { balances } from './money-tables.ts';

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

export async function readFunds(
  db: Connection,
  accountId: string,
  session?: ClientSession,
): Promise<{ cash: Micros; reserved: Micros }> {
  const accounts: LedgerAccount[] = [`cash:${accountId}`, `reserved:${accountId}`];
  const rows = await balances(db)
    .find({ _id: { $in: accounts } }, null, { session })
    .lean();
  const [cash = 0n, reserved = 0n] = accounts.map(
    (account) => rows.find((row) => row._id === account)?.amount,
  );
  return { cash, reserved };
}
