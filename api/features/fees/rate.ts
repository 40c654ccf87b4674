import type { Connection } from 'mongoose';
import type { FeeTerms } from '../../engine/index.ts';
import { feeRateOf, markets } from '../../exchange/index.ts';
import { rowKey, type Command, type LedgerView } from '../../ledger/index.ts';
import { max, toDecimal, type Micros } from '../../shared/money.ts';
import type { SiteView } from '../../shared/views.ts';
import { HOUSE_ID } from '../identity/index.ts';
import { CURRENT, feeRates } from './tables.ts';

/** What a command that calls `openingFeeTerms` needs. */
export const FEE_RATE_ROW = rowKey(feeRates, CURRENT);

/** The terms of a market that opens now, which it keeps. */
export function openingFeeTerms(view: LedgerView): FeeTerms | null {
  const rate = view.get(feeRates, CURRENT)?.rate ?? 0n;
  return rate > 0n ? { rate, houseId: HOUSE_ID } : null;
}

export function setFeeRate(rate: Micros): Command<null> {
  return {
    kind: 'set_fee_rate',
    needs: {},
    decide(draft) {
      draft.update(feeRates, CURRENT, { rate });
      return null;
    },
  };
}

export async function readFeeRates(
  db: Connection,
): Promise<Pick<SiteView, 'feeRate' | 'highestFeeRate'>> {
  const current = await feeRates.model(db).findById(CURRENT).lean();
  if (!current) return { feeRate: '0', highestFeeRate: '0' };
  const dearest = await markets
    .model(db)
    .findOne({ status: 'active' }, 'feeTerms')
    .sort('-feeTerms.rate')
    .lean();
  const highest = max(current.rate, dearest ? feeRateOf(dearest) : 0n);
  return { feeRate: toDecimal(current.rate), highestFeeRate: toDecimal(highest) };
}
