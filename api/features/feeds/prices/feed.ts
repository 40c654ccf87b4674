import type { Feed } from '../feed.ts';
import { undecidedPriceMarkets } from './results.ts';
import { priceRoutes } from './routes.ts';
import { followPrices, PRICES_JOB } from './sync.ts';

export const priceFeed: Feed = {
  start: (deps) => ({
    routes: priceRoutes(deps),
    jobs: [{ name: PRICES_JOB, everyMs: 5_000, run: (stopping) => followPrices(deps, stopping) }],
  }),
  leftToOperators: undecidedPriceMarkets,
};
