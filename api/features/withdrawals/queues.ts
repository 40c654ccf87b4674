import type { Connection, QueryFilter } from 'mongoose';
import type { Page } from '../../http/route.ts';
import { findPage, type PageRequest } from '../../platform/db/paging.ts';
import { toDecimal } from '../../shared/money.ts';
import { toIso } from '../../shared/time.ts';
import type { HeldWithdrawalView, PendingWithdrawalView } from '../../shared/views.ts';
import { publicProfiles } from '../identity/index.ts';
import { withdrawals, type WithdrawalRow } from './tables.ts';

export const OLDEST_FIRST = { by: 'createdAt', direction: 1 } as const;

interface Queued {
  row: WithdrawalRow;
  /** What an operator sees of it in either queue. */
  summary: Pick<HeldWithdrawalView, keyof HeldWithdrawalView & keyof PendingWithdrawalView>;
}

/** A page of the withdrawals that wait, the oldest first. */
export async function readQueue(
  db: Connection,
  filter: QueryFilter<WithdrawalRow>,
  page: PageRequest,
): Promise<Page<Queued[]>> {
  const found = await findPage(withdrawals.model(db), filter, OLDEST_FIRST, page);
  const owners = await publicProfiles(
    db,
    found.items.map(({ accountId }) => accountId),
  );
  const items = found.items.map((row) => ({
    row,
    summary: {
      id: row._id,
      handle: owners.get(row.accountId)?.handle ?? '',
      amount: toDecimal(row.amount),
      walletAddress: row.walletAddress,
      createdAt: toIso(row.createdAt),
    },
  }));
  return { ...found, items };
}
