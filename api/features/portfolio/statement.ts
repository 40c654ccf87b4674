import type { Connection } from 'mongoose';
import { describeOutcome, marketsOf, type MarketRow } from '../../exchange/index.ts';
import type { Page } from '../../http/route.ts';
import { transactions, type TransactionRow } from '../../ledger/index.ts';
import { findPage, type PageRequest } from '../../platform/db/paging.ts';
import { isRefund } from '../../shared/markets/results.ts';
import { toDecimal } from '../../shared/money.ts';
import { toIso } from '../../shared/time.ts';
import type { TransactionView } from '../../shared/views.ts';

export function isRefundLine({ type }: TransactionRow, market: MarketRow | undefined): boolean {
  return type === 'payout' && isRefund(market?.payouts ?? null);
}

function present(row: TransactionRow, market: MarketRow | undefined): TransactionView {
  const { holding } = row;
  return {
    id: row._id,
    type: row.type,
    ...(isRefundLine(row, market) && { refund: true }),
    amount: toDecimal(row.amount),
    cashChange: toDecimal(row.cashChange),
    fee: toDecimal(row.fee ?? 0n),
    status: row.status,
    txSignature: row.txSignature ?? null,
    memo: row.memo ?? null,
    market: market ? { id: market._id, title: market.title } : null,
    outcome: market && holding ? describeOutcome(market, holding.outcome) : null,
    position: holding?.position ?? null,
    shares: row.shares === undefined ? null : toDecimal(row.shares),
    createdAt: toIso(row.createdAt),
  };
}

export async function listTransactions(
  db: Connection,
  accountId: string,
  {
    memo,
    types,
    ...page
  }: PageRequest & { memo?: string; types?: TransactionRow['type'][] | undefined },
): Promise<Page<TransactionView[]>> {
  const filter = { accountId, ...(memo && { memo }), ...(types && { type: { $in: types } }) };
  const newestFirst = { by: '_id', direction: -1 } as const;
  const { items, nextCursor } = await findPage(transactions.model(db), filter, newestFirst, page);
  const market = await marketsOf(db, items);
  return {
    items: items.map((row) => present(row, row.marketId ? market(row.marketId) : undefined)),
    nextCursor,
  };
}
