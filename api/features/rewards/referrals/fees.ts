import type { Connection } from 'mongoose';
import { transactions, type TransactionRow } from '../../../ledger/index.ts';
import type { Deps } from '../../deps.ts';
import { referrersOf } from '../../identity/index.ts';
import { startOfHour } from '../earnings.ts';
import { CURRENT, referralTerms, type ReferralTermsRow } from '../tables.ts';
import { creditReferrers, isCounting, type ReferredFee } from './commands.ts';

const LINES_AT_ONCE = 1_000;

export function readReferralTerms(db: Connection): Promise<ReferralTermsRow | null> {
  return referralTerms.model(db).findById(CURRENT).lean();
}

export function referredFees(
  lines: TransactionRow[],
  referrers: Map<string, string>,
): ReferredFee[] {
  return lines.flatMap(({ _id: lineId, accountId, houseFee }) => {
    const referrerId = referrers.get(accountId);
    return referrerId && houseFee ? { lineId, referrerId, houseFee } : [];
  });
}

/**
 * Follows the statements, so that no order waits for it. It counts only hours that are over: a sum
 * that rose with each fee would show a referrer which trades on the public tape are their friend's.
 */
export async function countFees({ db, ledger, now }: Deps, stopping: AbortSignal): Promise<void> {
  const until = startOfHour(now());
  for (let more = true; more && !stopping.aborted;) {
    const terms = await readReferralTerms(db);
    if (!terms || !isCounting(terms)) return;
    const next = await transactions
      .model(db)
      .find({ _id: { $gt: terms.countedTo } }, 'accountId houseFee createdAt')
      .readConcern('majority')
      .sort('_id')
      .limit(LINES_AT_ONCE)
      .lean();
    const firstTooNew = next.findIndex(({ createdAt }) => createdAt >= until);
    const lines = firstTooNew < 0 ? next : next.slice(0, firstTooNew);
    const last = lines.at(-1);
    if (!last) return;

    const payers = lines.flatMap(({ accountId, houseFee }) => (houseFee ? accountId : []));
    const fees = referredFees(lines, await referrersOf(db, payers));
    await ledger.submit(creditReferrers(terms.countedTo, last._id, fees));
    more = lines.length === LINES_AT_ONCE;
  }
}
