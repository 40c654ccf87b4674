import { marketsOf, type MarketRow } from '../../exchange/index.ts';
import type { Page } from '../../http/route.ts';
import { transactions } from '../../ledger/index.ts';
import { findPage, type PageRequest } from '../../platform/db/paging.ts';
import { max, min, toDecimal, type Micros } from '../../shared/money.ts';
import { toIso } from '../../shared/time.ts';
import type { PoolView } from '../../shared/views.ts';
import type { Deps } from '../deps.ts';
import { summaryOf } from './positions.ts';
import { poolSharesOf, poolValueOf } from './valuation.ts';

type Worth = Pick<PoolView, 'value' | 'worstValue' | 'bestValue'>;

function certain(amount: Micros): Worth {
  const value = toDecimal(amount);
  return { value, worstValue: value, bestValue: value };
}

function worthOf(market: MarketRow, accountId: string): Worth {
  const shares = poolSharesOf(market, accountId);
  const value = poolValueOf(market, accountId);
  if (market.payouts) return certain(value);
  return {
    value: toDecimal(value),
    worstValue: toDecimal(shares.reduce(min)),
    bestValue: toDecimal(shares.reduce(max)),
  };
}

export async function listPools(
  { db, now }: Deps,
  accountId: string,
  page: PageRequest,
): Promise<Page<PoolView[]>> {
  const lines = transactions.model(db);
  const newestFirst = { by: '_id', direction: -1 } as const;
  const funded = await findPage(lines, { accountId, type: 'liquidity' }, newestFirst, page);
  if (funded.items.length === 0) return { ...funded, items: [] };

  const market = await marketsOf(db, funded.items);
  // Read after the markets, so that one which says it is paid out has its line here.
  const ids = funded.items.flatMap(({ marketId }) => marketId ?? []);
  const returns = await lines
    .find({ accountId, type: 'liquidity_return', marketId: { $in: ids } })
    .lean();
  const returned = new Map(returns.map(({ marketId, amount }) => [marketId, amount]));

  const items = ids.map(market).map((row) => ({
    id: row._id,
    market: summaryOf(row, now()),
    liquidity: toDecimal(row.liquidity),
    ...(row.paidOut ? certain(returned.get(row._id) ?? 0n) : worthOf(row, accountId)),
    returned: row.paidOut,
    createdAt: toIso(row.createdAt),
  }));
  return { ...funded, items };
}
