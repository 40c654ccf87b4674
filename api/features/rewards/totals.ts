import type { ClientSession, Connection } from 'mongoose';
import { rowKey, type Draft, type LedgerView } from '../../ledger/index.ts';
import { CURRENT, totals, type Totals } from './tables.ts';

const NONE: Totals = { budgeted: 0n, marketCount: 0, unpaid: 0n };

export const TOTALS_ROW = rowKey(totals, CURRENT);

export const totalsIn = (view: LedgerView): Totals => view.get(totals, CURRENT) ?? NONE;

export async function readTotals(db: Connection, session?: ClientSession): Promise<Totals> {
  return (await totals.model(db).findById(CURRENT, null, { session }).lean()) ?? NONE;
}

export function addToTotals(draft: Draft, change: Partial<Totals>): void {
  const [before, added] = [totalsIn(draft), { ...NONE, ...change }];
  draft.update(totals, CURRENT, {
    budgeted: before.budgeted + added.budgeted,
    marketCount: before.marketCount + added.marketCount,
    unpaid: before.unpaid + added.unpaid,
  });
}
