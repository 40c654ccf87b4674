import type { Connection } from 'mongoose';
import {
  createdBy,
  isSameResult,
  markets,
  resolversResult,
  type MarketRow,
} from '../../exchange/index.ts';
import type { CreatorRecordView } from '../../shared/views.ts';
import { isOperator } from '../identity/index.ts';
import { trustedAmong } from './trust.ts';

export function verdictOn(row: MarketRow): 'stood' | 'overturned' | null {
  if (row.resultRejected) return 'overturned';
  const proposed = resolversResult(row);
  if (!row.payouts || !proposed) return null;
  if (!isSameResult({ payouts: row.payouts }, proposed)) return 'overturned';
  // Being right where nobody else traded shows nothing, and costs nothing to repeat.
  return row.rulesLocked ? 'stood' : null;
}

/** Each market counts once. */
export async function creatorRecord(db: Connection, creatorId: string): Promise<CreatorRecordView> {
  const rows = await markets
    .model(db)
    .find(
      { ...createdBy(creatorId), resolver: 'creator' },
      'payouts resultRejected rulesLocked proposal.role proposal.payouts proposal.original.payouts',
    )
    .lean();
  const verdicts = rows.map(verdictOn);
  return {
    stood: verdicts.filter((verdict) => verdict === 'stood').length,
    overturned: verdicts.filter((verdict) => verdict === 'overturned').length,
    trusted: (await trustedAmong(db, [creatorId])).has(creatorId),
    isOperator: await isOperator(db, creatorId),
  };
}
