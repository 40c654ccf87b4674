// Finds and rewrites the markets inside an answer of any shape.
import type { MarketView } from '#shared/views';
import type { Snapshot } from './declaration.ts';
import { cachedQueries } from './defineQuery.ts';

const isMarket = (value: object): value is MarketView =>
  'liquidityParameter' in value && 'outcomes' in value;

/** Gives back the same data when no market changed, which spares the cache a write. */
export function mapMarkets(data: unknown, change: (market: MarketView) => MarketView): unknown {
  if (typeof data !== 'object' || data === null) return data;
  if (isMarket(data)) return change(data);
  let copy: object | undefined;
  for (const [name, value] of Object.entries(data)) {
    const changed = mapMarkets(value, change);
    if (changed === value) continue;
    copy ??= Array.isArray(data) ? data.slice() : { ...data };
    Reflect.set(copy, name, changed);
  }
  return copy ?? data;
}

export function marketsIn(data: unknown): MarketView[] {
  if (typeof data !== 'object' || data === null) return [];
  return isMarket(data) ? [data] : Object.values(data).flatMap(marketsIn);
}

/** The newest copy that any cached query holds. */
export function cachedMarket(marketId: string): Snapshot<MarketView> | undefined {
  return cachedQueries()
    .filter(({ defined }) => defined.declaration.containsMarkets)
    .flatMap(({ query: { state } }) =>
      marketsIn(state.data)
        .filter(({ id }) => id === marketId)
        .map((data) => ({ data, updatedAt: state.dataUpdatedAt })),
    )
    .sort((a, b) => b.data.seq - a.data.seq || b.updatedAt - a.updatedAt)[0];
}
