import { z } from 'zod';
import { endpoint } from './endpoint.ts';
import { noContent, nothing } from './fields.ts';
import { inMarket, marketView } from './markets.ts';

export const watchlistEndpoints = {
  listWatched: endpoint({
    route: 'GET /api/watchlist',
    access: 'user',
    keyScope: 'read',
    summary: 'The bookmarked markets, last bookmarked first',
    input: nothing,
    output: z.array(marketView),
  }),
  watchMarket: endpoint({
    route: 'PUT /api/watchlist/:marketId',
    access: 'user',
    summary: 'Bookmark a market',
    input: inMarket,
    output: noContent,
    rateLimit: 'writes',
  }),
  unwatchMarket: endpoint({
    route: 'DELETE /api/watchlist/:marketId',
    access: 'user',
    summary: 'Remove a bookmark',
    input: inMarket,
    output: noContent,
    rateLimit: 'writes',
  }),
};
