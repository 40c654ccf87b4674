import type { Connection } from 'mongoose';
import { outcomeIdOf } from '../../exchange/index.ts';
import type { Page } from '../../http/route.ts';
import { transactions, type TransactionRow } from '../../ledger/index.ts';
import { findPage, type PageRequest } from '../../platform/db/paging.ts';
import { SIDES } from '../../shared/markets/trading.ts';
import { averagePrice, toDecimal } from '../../shared/money.ts';
import { toIso } from '../../shared/time.ts';
import type { FillView } from '../../shared/views.ts';

/** Nothing for a line of the statement that is not a fill. */
export function presentFill(row: TransactionRow): FillView | undefined {
  const { type: side, marketId, order, shares, amount } = row;
  if ((side !== 'buy' && side !== 'sell') || !marketId || !order || !shares) return undefined;
  return {
    id: row._id,
    orderId: order.id,
    marketId,
    outcomeId: outcomeIdOf(marketId, order.outcome),
    side,
    position: order.position,
    shares: toDecimal(shares),
    amount: toDecimal(amount),
    fee: toDecimal(row.fee ?? 0n),
    role: row.maker ? 'maker' : 'taker',
    price: toDecimal(averagePrice(amount, shares)),
    createdAt: toIso(row.createdAt),
  };
}

/** Ids rise in the order of commit, so no fill can ever appear before one that was seen. */
export async function listFills(
  db: Connection,
  accountId: string,
  { after, marketId, ...page }: PageRequest & { after?: string; marketId?: string },
): Promise<Page<FillView[]>> {
  const filter = {
    accountId,
    type: { $in: [...SIDES] },
    ...(marketId && { marketId }),
    ...(after && { _id: { $gt: after } }),
  };
  const order = { by: '_id', direction: after ? 1 : -1 } as const;
  // A fill that a failover could still undo would leave its id to another, which the caller would skip.
  const durable = { ...page, readConcern: 'majority' } as const;
  const { items, nextCursor } = await findPage(transactions.model(db), filter, order, durable);
  return { items: items.flatMap((row) => presentFill(row) ?? []), nextCursor };
}
