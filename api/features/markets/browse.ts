import type { QueryFilter } from 'mongoose';
import type { z } from 'zod';
import { markets, OUTSIDE_SERIES, type MarketRow } from '../../exchange/index.ts';
import type { Page } from '../../http/route.ts';
import { findPage, type PageOrder } from '../../platform/db/paging.ts';
import type { endpoints } from '../../shared/endpoints/index.ts';
import { slugsOf } from '../../shared/markets/categories.ts';
import type { MarketSort, MarketStatus } from '../../shared/markets/trading.ts';
import type { Time } from '../../shared/time.ts';
import type { MarketView } from '../../shared/views.ts';
import type { Deps } from '../deps.ts';
import { requireCategory } from './categories/read.ts';
import { presentMarkets } from './present.ts';

export interface BrowseQuery extends Omit<
  z.output<typeof endpoints.listMarkets.input>,
  'search' | 'sort'
> {
  sort: MarketSort;
}

export const ORDERS = {
  trending: { by: 'heat', direction: -1 },
  new: { by: 'createdAt', direction: -1 },
  volume: { by: 'volume', direction: -1 },
  ending: { by: 'closesAt', direction: 1 },
} as const satisfies Record<MarketSort, PageOrder<MarketRow>>;

export function withStatus(status: MarketStatus, now: Time): QueryFilter<MarketRow> {
  if (status === 'active') return { status, closesAt: { $gt: now } };
  if (status !== 'closed') return { status };
  return { $or: [{ status }, { status: 'active', closesAt: { $lte: now } }] };
}

/** The markets that are counted under a category or a tag. */
export function openToTrade(now: Time): QueryFilter<MarketRow> {
  return { hidden: false, ...withStatus('active', now) };
}

export async function browseMarkets(
  deps: Deps,
  { category, tag, status, sort, ...page }: BrowseQuery,
  among: QueryFilter<MarketRow> = {},
): Promise<Page<MarketView[]>> {
  const showsSeries = Boolean(tag) || (Boolean(category) && status === 'active');
  const filter = {
    hidden: false,
    ...(!showsSeries && OUTSIDE_SERIES),
    ...among,
    ...(category && { category: { $in: slugsOf(await requireCategory(deps, category)) } }),
    ...(tag && { tags: tag }),
    ...(status && withStatus(status, deps.now())),
  };
  const { items, nextCursor } = await findPage(markets.model(deps.db), filter, ORDERS[sort], page);
  return { items: await presentMarkets(deps, items), nextCursor };
}
