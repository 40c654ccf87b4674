// A referrer gets a part of what the house got from a fee, and nothing of what other referrers get.
// So however one person links their accounts, trading between them costs more than it brings.
import { rowKey, type Command } from '../../../ledger/index.ts';
import { valueAt, type Micros } from '../../../shared/money.ts';
import { accrue, earningsRow } from '../earnings.ts';
import { CURRENT, referralTerms, type ReferralTermsRow } from '../tables.ts';
import { TOTALS_ROW } from '../totals.ts';

const TERMS_ROW = rowKey(referralTerms, CURRENT);

export interface ReferredFee {
  lineId: string;
  referrerId: string;
  houseFee: Micros;
}

export function currentShare(terms: ReferralTermsRow | null): Micros {
  return terms?.shares.at(-1)?.share ?? 0n;
}

/** Whether any fee that is not yet counted may earn. */
export function isCounting({ shares }: ReferralTermsRow): boolean {
  return shares.some(({ share }) => share > 0n);
}

/** It holds for the fees that are paid from now on. */
export function setReferralShare(share: Micros): Command<null> {
  return {
    kind: 'set_referral_share',
    needs: { rows: [TERMS_ROW] },
    decide(draft) {
      const terms = draft.get(referralTerms, CURRENT);
      const after = draft.nextId();
      const { shares, countedTo } =
        terms && isCounting(terms) ? terms : { shares: [], countedTo: after };
      draft.update(referralTerms, CURRENT, { shares: [...shares, { after, share }], countedTo });
      return null;
    },
  };
}

/** Counts the fees among the statement lines after `from` and up to `to`, unless that was done. */
export function creditReferrers(from: string, to: string, fees: ReferredFee[]): Command<null> {
  const referrers = [...new Set(fees.map(({ referrerId }) => referrerId))];
  const rows = referrers.map((accountId) => earningsRow({ accountId, marketId: null }));
  return {
    kind: 'credit_referrers',
    needs: { rows: [TERMS_ROW, TOTALS_ROW, ...rows] },
    decide(draft) {
      const terms = draft.get(referralTerms, CURRENT);
      if (terms?.countedTo !== from) return null;
      const { shares } = terms;
      for (const { lineId, referrerId: accountId, houseFee } of fees) {
        const share = shares.findLast(({ after }) => after < lineId)?.share ?? 0n;
        accrue(draft, { accountId, marketId: null }, valueAt(houseFee, share), draft.now);
      }
      const oldestNeeded = shares.findLastIndex(({ after }) => after <= to);
      draft.update(referralTerms, CURRENT, { shares: shares.slice(oldestNeeded), countedTo: to });
      return null;
    },
  };
}
