// Withdrawals that wait: for a new wallet to come of age, for an operator, or for the end of a
// hold on their account.
import type { Connection } from 'mongoose';
import type { Page } from '../../../http/route.ts';
import { readTimeline } from '../../../ledger/index.ts';
import type { PageRequest } from '../../../platform/db/paging.ts';
import { select, type Selection } from '../../../platform/db/selection.ts';
import type { Timeline } from '../../../platform/time/deadlines.ts';
import { HunchError } from '../../../shared/errors.ts';
import { toIso } from '../../../shared/time.ts';
import type { HeldWithdrawalView, WithdrawalView } from '../../../shared/views.ts';
import { asOperator, readWithdrawalHold } from '../../controls/index.ts';
import type { Deps } from '../../deps.ts';
import { findProvenWallets, HOLDS_JOB } from '../../identity/index.ts';
import { readQueue } from '../queues.ts';
import { HELD, withdrawals, type WithdrawalRow } from '../tables.ts';
import { approveWithdrawal, holdEnd, returnWithdrawal } from './commands.ts';

export async function presentHold(
  deps: Deps,
  row: WithdrawalRow,
  timeline: Timeline,
): Promise<WithdrawalView['hold']> {
  if (!row.held) return null;
  const accountHold = await readWithdrawalHold(deps, row.accountId);
  const until = holdEnd(row, timeline);
  return {
    newWalletUntil: until === null ? null : toIso(until),
    awaitsOperator: row.awaitsOperator ?? false,
    ...(accountHold !== null && { accountHeldUntil: toIso(accountHold) }),
  };
}

export function awaitingApproval(db: Connection): Selection {
  return select(withdrawals.model(db), { ...HELD, awaitsOperator: true });
}

export async function listHeldWithdrawals(
  deps: Deps,
  page: PageRequest,
): Promise<Page<HeldWithdrawalView[]>> {
  const { db } = deps;
  const timeline = await readTimeline(deps);
  const found = await readQueue(db, HELD, page);
  const wallets = await findProvenWallets(
    db,
    found.items.map(({ row }) => row.walletAddress),
  );
  // A saved address is not proven, even if it is another account's wallet.
  const provenAt = ({ walletAddress, accountId }: WithdrawalRow): string | null => {
    const wallet = wallets.get(walletAddress);
    return wallet?.userId === accountId ? wallet.provenAt.toISOString() : null;
  };
  const items = found.items.map(async ({ row, summary }) => ({
    ...summary,
    walletProvenAt: provenAt(row),
    hold: await presentHold(deps, row, timeline),
  }));
  return { ...found, items: await Promise.all(items) };
}

/** The operator's reason goes to the log, and not to the trader. */
export async function ruleOnWithdrawal(
  deps: Deps,
  operatorId: string,
  { id, reason }: { id: string; reason: string },
  ruling: 'approve' | 'refuse',
): Promise<null> {
  const row = await withdrawals.model(deps.db).findById(id).lean();
  if (!row) throw new HunchError('not_found', 'Withdrawal not found');
  const { accountId, amount } = row;
  if (ruling === 'approve' && accountId === operatorId) {
    throw new HunchError(
      'forbidden',
      'Another operator must approve your own withdrawal. If there is none, run "hunch withdrawal approve" on the server.',
    );
  }
  const command =
    ruling === 'approve'
      ? approveWithdrawal(row)
      : returnWithdrawal(row, 'An operator refused it.');
  const action = { action: `${ruling}_withdrawal`, target: id, accountId, amount, reason };
  await deps.ledger.submit(asOperator(operatorId, action, command));
  deps.wake(HOLDS_JOB);
  return null;
}
