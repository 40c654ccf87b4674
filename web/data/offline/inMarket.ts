import type { Snapshot } from '../cache/declaration.ts';

/** One market's part of a stored list, for `derive`. To have no part in it is an answer too. */
export function inMarket<Item extends { marketId: string | null }>(
  list: Snapshot<Item[]> | undefined,
  marketId: string,
): Snapshot<Item[]> | undefined {
  return list && { ...list, data: list.data.filter((item) => item.marketId === marketId) };
}
