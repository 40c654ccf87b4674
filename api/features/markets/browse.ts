import type { QueryFilter } from 'mongoose';
import type { z } from 'zod';
import { markets, type MarketRow } from '../../exchange/index.ts';
import type { Page } from '../../http/route.ts';
import { findPage, type PageOrder } from '../../platform/db/paging.ts';
import type { endpoints } from '../../shared/endpoints/index.ts';
import { slugsOf } from '../../shared/markets/categories.ts';
import { searchWords } from '../../shared/markets/search.ts';
import type { MarketSort, MarketStatus } from '../../shared/markets/trading.ts';
import type { Time } from '../../shared/time.ts';
import type { MarketView } from '../../shared/views.ts';
import type { Deps } from '../deps.ts';
import { requireCategory } from './categories/read.ts';
import { presentMarkets } from './present.ts';

const ORDERS: Record<MarketSort, PageOrder<MarketRow>> = {
  trending: { by: 'heat', direction: -1 },
  new: { by: 'createdAt', direction: -1 },
  volume: { by: 'volume', direction: -1 },
  ending: { by: 'closesAt', direction: 1 },
};

function withStatus(status: MarketStatus, now: Time): QueryFilter<MarketRow> {
  if (status === 'active') return { status, closesAt: { $gt: now } };
  if (status !== 'closed') return { status };
  return { $or: [{ status }, { status: 'active', closesAt: { $lte: now } }] };
}

/** The markets that are counted under a category or a tag. */
export function openToTrade(now: Time): QueryFilter<MarketRow> {
  return { hidden: false, ...withStatus('active', now) };
}

/** Words hold only letters and digits, so they are safe in a pattern. No words match nothing. */
function matching(search: string): QueryFilter<MarketRow> {
  return { searchWords: { $all: searchWords(search).map((word) => new RegExp(`^${word}`)) } };
}

export async function browseMarkets(
  deps: Deps,
  { search, category, tag, status, sort, ...page }: z.output<typeof endpoints.listMarkets.input>,
  among: QueryFilter<MarketRow> = {},
): Promise<Page<MarketView[]>> {
  const filter = {
    hidden: false,
    ...among,
    ...(search && matching(search)),
    ...(category && { category: { $in: slugsOf(await requireCategory(deps, category)) } }),
    ...(tag && { tags: tag }),
    ...(status && withStatus(status, deps.now())),
  };
  const { items, nextCursor } = await findPage(markets.model(deps.db), filter, ORDERS[sort], page);
  return { items: await presentMarkets(deps, items), nextCursor };
}
