// Which withdrawals the treasury itself can pay, when some of the money lies in other wallets.
import { sum } from '../../../shared/money.ts';
import { sweepablePart } from '../../custody/index.ts';
import { awaitColdWallet, TREASURY_JOB, type WithdrawalRow } from '../../withdrawals/index.ts';
import { LATEST } from '../books.ts';
import { SWEEP_JOB, WARNINGS_JOB } from '../job-names.ts';
import type { TreasuryParts } from '../records.ts';

/**
 * Those of these unpaid withdrawals that must wait, for sweeps or for the host. A small one may
 * pass a large one. If two processes count on the same dollars, one payout fails and then waits.
 */
export async function findUncovered(
  { records, ledger, wake }: TreasuryParts,
  unpaid: WithdrawalRow[],
): Promise<Set<WithdrawalRow>> {
  const uncovered = new Set<WithdrawalRow>();
  if (unpaid.length === 0) return uncovered;
  const { held, unswept, cold, signed } = await records.booksAt(LATEST, LATEST);
  const underWay = signed.filter(({ _id }) => !unpaid.some((row) => row._id === _id));
  const isAllHot = unswept === 0n && cold === 0n && !underWay.some(({ toCold }) => toCold);
  if (isAllHot) return uncovered;

  let free = held - sum(underWay.map(({ amount }) => amount));
  let coming = await sweepablePart(records, unswept);
  for (const row of unpaid) {
    if (row.amount <= free) {
      free -= row.amount;
      continue;
    }
    uncovered.add(row);
    if (row.amount <= free + coming) {
      coming -= row.amount;
    } else if (cold > 0n && !row.awaitsCold) {
      await ledger.submit(awaitColdWallet(row));
      wake(TREASURY_JOB);
      wake(WARNINGS_JOB);
    }
  }
  if (uncovered.size > 0) wake(SWEEP_JOB);
  return uncovered;
}
