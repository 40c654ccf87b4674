import type { ClientSession, Connection } from 'mongoose';
import { transactions, type TransactionRow } from '../../../ledger/index.ts';
import { STATEMENT_PATH } from '../../../shared/accounts/notices.ts';
import { formatBalance } from '../../../shared/format.ts';
import { CENT, toDecimal } from '../../../shared/money.ts';
import type { NewNotice } from '../inbox/notify.ts';
import { pendingWithdrawalRows } from '../tables.ts';

/** Nothing for a line that is no transfer or credit, is on its way, or has no signature. */
export function transferNotice(line: TransactionRow): NewNotice | undefined {
  const { _id, accountId, type: kind, status, amount, txSignature } = line;
  const sum = amount < CENT ? `$${toDecimal(amount)}` : formatBalance(amount);
  if (kind === 'credit' && line.cashChange > 0n) {
    const body = `Support has added ${sum} to your cash, to put a mistake right.`;
    const told = { key: `credit:${_id}`, title: 'You have a credit', body, path: STATEMENT_PATH };
    // Of a kind that cannot be turned off.
    return { accountId, kind: 'security', email: true, ...told };
  }
  if (kind !== 'deposit' && kind !== 'withdrawal') return undefined;
  const notice = { accountId, kind, key: `transfer:${_id}`, path: STATEMENT_PATH };

  if (status === 'failed') {
    return { ...notice, title: 'Withdrawal not sent', body: `${sum} is back in your cash.` };
  }
  if (status === 'pending' || !txSignature) return undefined;
  return kind === 'deposit'
    ? { ...notice, title: 'Deposit received', body: `${sum} was added to your cash.` }
    : { ...notice, title: 'Withdrawal sent', body: `${sum} has reached your wallet.` };
}

export async function trackWithdrawals(
  db: Connection,
  lines: TransactionRow[],
  session: ClientSession,
): Promise<void> {
  const rows = lines.filter(({ status }) => status === 'pending').map(({ _id }) => ({ _id }));
  if (rows.length > 0) await pendingWithdrawalRows(db).insertMany(rows, { session });
}

/** The lines of tracked withdrawals that have ended. They are tracked no longer. */
export async function takeEndedWithdrawals(
  db: Connection,
  limit: number,
  session: ClientSession,
): Promise<TransactionRow[]> {
  const tracked = await pendingWithdrawalRows(db).distinct('_id', {}, { session });
  if (tracked.length === 0) return [];
  const ended = await transactions
    .model(db)
    .find({ _id: { $in: tracked }, status: { $ne: 'pending' } }, null, { session, limit })
    .lean();
  const _id = { $in: ended.map((line) => line._id) };
  await pendingWithdrawalRows(db).deleteMany({ _id }, { session });
  return ended;
}
