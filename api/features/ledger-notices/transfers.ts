import { Schema, type ClientSession, type Connection } from 'mongoose';
import { transactions, type Change, type TransactionRow } from '../../ledger/index.ts';
import { defineModel } from '../../platform/model.ts';
import { formatBalance } from '../../shared/format.ts';
import { CENT, toDecimal } from '../../shared/money.ts';
import { STATEMENT_PATH } from '../../shared/notices.ts';
import type { Deps } from '../deps.ts';
import { afterChanges, notify, type NewNotice, type NudgedJob } from '../notices/index.ts';

const AWAITED_AT_ONCE = 500;

/** The lines of withdrawals that were still on their way when the bookmark passed them. */
const awaited = defineModel('awaited_withdrawals', new Schema<{ _id: string }>({ _id: String }));

/** Nothing for a line that is no transfer, is on its way, or moved money within Hunch. */
export function transferNotice(line: TransactionRow): NewNotice | undefined {
  const { _id, accountId, type: kind, status, amount, txSignature } = line;
  if (kind !== 'deposit' && kind !== 'withdrawal') return undefined;
  const sum = amount < CENT ? `$${toDecimal(amount)}` : formatBalance(amount);
  const notice = { accountId, kind, key: `transfer:${_id}`, path: STATEMENT_PATH };

  if (status === 'failed') {
    return { ...notice, title: 'Withdrawal not sent', body: `${sum} is back in your cash.` };
  }
  if (status === 'pending' || !txSignature) return undefined;
  return kind === 'deposit'
    ? { ...notice, title: 'Deposit received', body: `${sum} was added to your cash.` }
    : { ...notice, title: 'Withdrawal sent', body: `${sum} has reached your wallet.` };
}

export async function awaitWithdrawals(
  db: Connection,
  lines: TransactionRow[],
  session: ClientSession,
): Promise<void> {
  const rows = lines.map(({ _id }) => ({ _id }));
  if (rows.length > 0) await awaited(db).insertMany(rows, { session });
}

const revisesLine = ({ table, created }: Change): boolean =>
  table === transactions.name && !created;

export function withdrawalsJob(deps: Deps): NudgedJob {
  const { db } = deps;

  /** A crash between the two writes repeats the first, which its keys make harmless. */
  async function tellOfEnded(ids: string[]): Promise<void> {
    const ended = await transactions
      .model(db)
      .find({ _id: { $in: ids }, status: { $ne: 'pending' } })
      .readConcern('majority')
      .lean();
    if (ended.length === 0) return;
    await notify(
      deps,
      ended.flatMap((line) => transferNotice(line) ?? []),
    );
    await awaited(db).deleteMany({ _id: { $in: ended.map(({ _id }) => _id) } });
  }

  return afterChanges(deps, { name: 'withdrawal-notices', concerns: revisesLine }, async () => {
    for (let after: string | undefined = ''; after !== undefined;) {
      const rows: { _id: string }[] = await awaited(db)
        .find({ _id: { $gt: after } })
        .sort('_id')
        .limit(AWAITED_AT_ONCE)
        .lean();
      if (rows.length > 0) await tellOfEnded(rows.map(({ _id }) => _id));
      after = rows[AWAITED_AT_ONCE - 1]?._id;
    }
  });
}
