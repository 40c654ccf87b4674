import { markets } from '../../../exchange/index.ts';
import type { Deps } from '../../deps.ts';
import { openToTrade } from '../browse.ts';
import { isOpen, type MarketIndex } from './market-index.ts';

/** How many markets are open in each stored category, or with each tag. */
export async function countOpen(
  { db, now }: Deps,
  index: MarketIndex,
  field: 'category' | 'tags',
): Promise<Map<string, number>> {
  const time = now();
  if (!index.hasEveryActiveMarket) {
    const groups = await markets
      .model(db)
      .aggregate<{ _id: string; count: number }>([
        { $match: openToTrade(time) },
        { $unwind: `$${field}` },
        { $group: { _id: `$${field}`, count: { $sum: 1 } } },
      ]);
    return new Map(groups.map(({ _id, count }) => [_id, count]));
  }

  const counts = new Map<string, number>();
  const count = (name: string): unknown => counts.set(name, (counts.get(name) ?? 0) + 1);
  for (const entry of index.active) {
    if (!isOpen(entry, time)) continue;
    if (field === 'category') count(entry.category);
    else entry.tags?.forEach(count);
  }
  return counts;
}
