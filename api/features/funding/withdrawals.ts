import type { Connection } from 'mongoose';
import { accepted, HunchError } from '../../shared/errors.ts';
import { toDecimal } from '../../shared/money.ts';
import type { WithdrawalView } from '../../shared/views.ts';
import { payoutProblem } from '../../solana/index.ts';
import { hasProvenWallet, requireCode, requirePassword } from '../accounts/index.ts';
import type { Deps } from '../deps.ts';
import { PAYOUT_JOB } from './payouts.ts';
import { strays, withdrawals } from './tables.ts';
import { reserveWithdrawal, withdrawalId, type NewWithdrawal } from './withdrawal-commands.ts';

/** One that was paid after the backup from which the database was restored. */
async function findPaidStray(
  db: Connection,
  accountId: string,
  id: string,
): Promise<WithdrawalView | null> {
  const stray = await strays
    .model(db)
    .findOne({ withdrawalId: withdrawalId(accountId, id) })
    .lean();
  return (
    stray && {
      id,
      status: 'completed',
      amount: toDecimal(stray.amount),
      walletAddress: stray.recipient ?? '',
      txSignature: stray._id,
      failureReason: null,
    }
  );
}

export async function getWithdrawal(
  db: Connection,
  accountId: string,
  id: string,
): Promise<WithdrawalView> {
  const row = await withdrawals.model(db).findById(withdrawalId(accountId, id)).lean();
  if (!row) {
    const paid = await findPaidStray(db, accountId, id);
    if (paid) return paid;
    throw new HunchError('not_found', 'Withdrawal not found');
  }
  return {
    id: row.requestId,
    status: row.status,
    amount: toDecimal(row.amount),
    walletAddress: row.walletAddress,
    txSignature: row.status === 'failed' ? null : (row.attempt?.signature ?? null),
    failureReason: row.failureReason,
  };
}

async function requirePayable(deps: Deps, accountId: string, wallet: string): Promise<void> {
  if (!(await hasProvenWallet(deps.db, accountId, wallet))) {
    const message = 'Withdrawals go only to a wallet that you have proven. Connect it first.';
    throw new HunchError('wallet_not_proven', message);
  }
  accepted(await payoutProblem(deps.chain, wallet));
}

/** Answers once the money is set aside. A repeat gets the withdrawal as it now stands. */
export async function withdraw(
  deps: Deps,
  accountId: string,
  { password, code, ...request }: NewWithdrawal & { password: string; code?: string | undefined },
): Promise<WithdrawalView> {
  const { db, ledger } = deps;
  await requirePassword(deps, accountId, password);
  // What has become of the wallet since must not turn a repeat into a refusal.
  const _id = withdrawalId(accountId, request.id);
  if (!(await withdrawals.model(db).exists({ _id }))) {
    const paid = await findPaidStray(db, accountId, request.id);
    if (paid) return paid;
    await requirePayable(deps, accountId, request.walletAddress);
    await requireCode(deps, accountId, code, _id);
  }
  await ledger.submit(reserveWithdrawal(accountId, request));
  deps.wake(PAYOUT_JOB);
  return getWithdrawal(db, accountId, request.id);
}
