import { z } from 'zod';
import { MAX_LENGTH } from '../limits.ts';
import { MARKET_STATUSES, SEARCH_SORTS } from '../markets/trading.ts';
import { endpoint } from './endpoint.ts';
import { oneOf, pageSize, paging, text } from './fields.ts';
import { categorySlug, inMarket, marketView, tagName } from './markets.ts';

export const discoveryEndpoints = {
  listMarkets: endpoint({
    route: 'GET /api/markets',
    access: 'public',
    summary: 'Browse markets, or search their words, outcomes, tags and categories, typos forgiven',
    input: z.object({
      search: text(MAX_LENGTH.search).optional(),
      category: categorySlug.optional(),
      tag: tagName.optional(),
      status: oneOf(MARKET_STATUSES).optional(),
      sort: oneOf(SEARCH_SORTS)
        .optional()
        .describe('By default `relevance` with a search, and otherwise `new`'),
      ...paging,
      limit: pageSize(50),
    }),
    output: z.array(marketView),
    paged: true,
  }),
  trending: endpoint({
    route: 'GET /api/trending',
    access: 'public',
    summary: 'The active markets with most recent volume, grouped by category slug',
    input: z.object({ limit: pageSize(30) }),
    output: z.record(z.string(), z.array(marketView)),
  }),
  relatedMarkets: endpoint({
    route: 'GET /api/markets/:marketId/related',
    access: 'public',
    summary: 'Active markets on the same subject, and then in the same category',
    input: inMarket.extend({ limit: pageSize(4) }),
    output: z.array(marketView),
  }),
  similarMarkets: endpoint({
    route: 'GET /api/similar-markets',
    access: 'public',
    summary: 'Up to five active markets whose questions share most words with this one',
    input: z.object({ title: text(MAX_LENGTH.title) }),
    output: z.array(marketView),
  }),
};
