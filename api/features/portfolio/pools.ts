import {
  creatorOf,
  describeOutcome,
  leavesAt,
  marketsOf,
  requireMarket,
  type MarketRow,
  type ValuedProvision,
} from '../../exchange/index.ts';
import type { Page } from '../../http/route.ts';
import { transactions, type TransactionRow } from '../../ledger/index.ts';
import { findPage, type PageRequest } from '../../platform/db/paging.ts';
import { groupBy } from '../../shared/group-by.ts';
import { at } from '../../shared/invariant.ts';
import { worthAt } from '../../shared/markets/pricing.ts';
import { max, min, ONE, sum, toDecimal, type Micros } from '../../shared/money.ts';
import { toIso, type Time } from '../../shared/time.ts';
import type { PoolView } from '../../shared/views.ts';
import type { Deps } from '../deps.ts';
import { summaryOf } from './positions.ts';
import { provisionOf, provisionValueOf } from './valuation.ts';

type Worth = Pick<PoolView, 'value' | 'worstValue' | 'bestValue' | 'outcomes'>;

function certain(amount: Micros): Worth {
  const value = toDecimal(amount);
  return { value, worstValue: value, bestValue: value, outcomes: [] };
}

function worthOf(market: MarketRow, provision: ValuedProvision): Worth {
  if (market.payouts) return certain(provisionValueOf(provision, market));
  const { shares } = provision;
  return {
    value: toDecimal(worthAt(shares, market.prices)),
    worstValue: toDecimal(shares.reduce(min)),
    bestValue: toDecimal(shares.reduce(max)),
    outcomes: shares.map((held, outcome) => ({
      ...describeOutcome(market, outcome),
      value: toDecimal(held),
    })),
  };
}

/** `lines` are the account's own for this pool, oldest first. They tell of one that has been returned. */
function present(market: MarketRow, lines: TransactionRow[], now: Time): PoolView {
  const { accountId, createdAt } = at(lines, 0);
  const total = (wanted: TransactionRow['type']): Micros =>
    sum(lines.filter(({ type }) => type === wanted).map(({ amount }) => amount));
  const provision = provisionOf(market, accountId);
  const notice = provision?.notice;
  return {
    id: market._id,
    market: summaryOf(market, now),
    liquidity: toDecimal(provision?.liquidity ?? total('liquidity')),
    ...(provision ? worthOf(market, provision) : certain(total('liquidity_return'))),
    share: toDecimal(((provision?.liquidityParameter ?? 0n) * ONE) / market.liquidityParameter),
    feesEarned: toDecimal(total('fee_share') + (provision?.feesOwed ?? 0n)),
    isCreators: creatorOf(market) === accountId,
    leavingFraction: notice ? toDecimal(notice.fraction) : null,
    leavesAt: notice ? toIso(leavesAt(market, notice)) : null,
    returned: !provision,
    createdAt: toIso(createdAt),
  };
}

/** Read these after the markets, so that a provision which has been returned has its lines here. */
async function poolLines(
  { db }: Deps,
  accountId: string,
  marketIds: string[],
): Promise<Map<string | undefined, TransactionRow[]>> {
  const lines = await transactions
    .model(db)
    .find({
      accountId,
      marketId: { $in: marketIds },
      $or: [{ type: { $in: ['liquidity', 'liquidity_return'] } }, { earnedAs: 'provider' }],
    })
    .sort('accountId -_id')
    .lean();
  return groupBy(lines.reverse(), ({ marketId }) => marketId);
}

export async function findPool(
  deps: Deps,
  accountId: string,
  marketId: string,
): Promise<PoolView | null> {
  const market = await requireMarket(deps.db, marketId);
  const lines = (await poolLines(deps, accountId, [marketId])).get(marketId);
  return lines ? present(market, lines, deps.now()) : null;
}

export async function listPools(
  deps: Deps,
  accountId: string,
  page: PageRequest,
): Promise<Page<PoolView[]>> {
  const newestFirst = { by: '_id', direction: -1 } as const;
  const funded = await findPage(
    transactions.model(deps.db),
    { accountId, type: 'liquidity' },
    newestFirst,
    page,
  );
  if (funded.items.length === 0) return { ...funded, items: [] };

  const marketOf = await marketsOf(deps.db, funded.items);
  const linesOf = await poolLines(
    deps,
    accountId,
    funded.items.flatMap(({ marketId }) => marketId ?? []),
  );
  // A pool is listed where the account last added to it.
  const items = funded.items.flatMap(({ _id, marketId }) => {
    const lines = linesOf.get(marketId) ?? [];
    const isLast = lines.findLast(({ type }) => type === 'liquidity')?._id === _id;
    return marketId && isLast ? present(marketOf(marketId), lines, deps.now()) : [];
  });
  return { ...funded, items };
}
