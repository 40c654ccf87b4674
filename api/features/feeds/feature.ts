import type { Connection } from 'mongoose';
import type { Resolver } from '../../shared/markets/resolvers.ts';
import type { Deps, Feature } from '../deps.ts';
import type { Feed } from './feed.ts';
import { priceFeed } from './prices/feed.ts';
import { scoresFeed } from './scores/feed.ts';

/** A new resolver does not compile without its feed. */
const FEEDS: Record<Exclude<Resolver, 'creator'>, Feed> = { feed: scoresFeed, price: priceFeed };

/** Markets that open and settle from outside sources. */
export function feedsFeature(deps: Deps): Feature {
  const started = Object.values(FEEDS).map((feed) => feed.start(deps));
  return {
    routes: started.flatMap(({ routes }) => routes),
    jobs: started.flatMap(({ jobs }) => jobs),
  };
}

export async function marketsLeftToOperators(db: Connection): Promise<string[]> {
  return (await Promise.all(Object.values(FEEDS).map((feed) => feed.leftToOperators(db)))).flat();
}
