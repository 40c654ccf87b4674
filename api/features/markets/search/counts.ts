import { markets } from '../../../exchange/index.ts';
import type { Time } from '../../../shared/time.ts';
import type { Deps } from '../../deps.ts';
import { openToTrade } from '../browse.ts';
import { isOpen, type MarketIndex } from './market-index.ts';

type Counts = Map<string, number>;

interface Tally extends Record<'category' | 'tags', Counts> {
  version: number;
  /** When the first of its markets closes. */
  until: Time;
}

const tallies = new WeakMap<MarketIndex, Tally>();

function tallyOpen(index: MarketIndex, now: Time): Tally {
  const tally: Tally = {
    category: new Map(),
    tags: new Map(),
    version: index.version,
    until: Infinity,
  };
  const add = (counts: Counts, name: string): unknown =>
    counts.set(name, (counts.get(name) ?? 0) + 1);
  for (const entry of index.active) {
    if (!isOpen(entry, now)) continue;
    add(tally.category, entry.category);
    for (const tag of entry.tags ?? []) add(tally.tags, tag);
    tally.until = Math.min(tally.until, entry.closesAt);
  }
  return tally;
}

/** How many markets are open in each stored category, or with each tag. */
export async function countOpen(
  { db, now }: Deps,
  index: MarketIndex,
  field: 'category' | 'tags',
): Promise<ReadonlyMap<string, number>> {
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

  const kept = tallies.get(index);
  const isCurrent = kept?.version === index.version && time < kept.until;
  const tally = isCurrent ? kept : tallyOpen(index, time);
  tallies.set(index, tally);
  return tally[field];
}
