// The only operator has nobody to approve their withdrawal. Whoever can run commands on the server
// has the treasury's key anyway, so the host does it there.
import type { Connection } from 'mongoose';
import { asOperator } from '../../controls/index.ts';
import type { Deps } from '../../deps.ts';
import { isOperator } from '../../identity/index.ts';
import { HELD, withdrawals, type WithdrawalRow } from '../tables.ts';
import { approveWithdrawal } from './commands.ts';

/** Operators' withdrawals that wait for approval, oldest first. */
export async function ownHeldWithdrawals(db: Connection): Promise<WithdrawalRow[]> {
  const awaiting = { ...HELD, awaitsOperator: true };
  const rows = await withdrawals.model(db).find(awaiting).sort('createdAt').lean();
  const isOwn = await Promise.all(rows.map(({ accountId }) => isOperator(db, accountId)));
  return rows.filter((_, index) => isOwn[index]);
}

export function approveOwnWithdrawal({ ledger }: Deps, row: WithdrawalRow): Promise<null> {
  const { _id: target, accountId, amount } = row;
  const reason = 'Approved by the host from the command line.';
  const action = { action: 'approve_withdrawal', target, accountId, amount, reason };
  return ledger.submit(asOperator(accountId, action, approveWithdrawal(row)));
}
