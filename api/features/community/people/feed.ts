import type { Connection } from 'mongoose';
import { marketsOf } from '../../../exchange/index.ts';
import type { Page } from '../../../http/route.ts';
import type { PageRequest } from '../../../platform/db/paging.ts';
import { FEED_KINDS, type FeedKind } from '../../../shared/community.ts';
import { invalidField } from '../../../shared/errors.ts';
import { toIso } from '../../../shared/time.ts';
import type { FeedItemView } from '../../../shared/views.ts';
import { publicProfiles } from '../../identity/index.ts';
import { FEED_SOURCES, type FeedEntry } from './feed-sources.ts';
import { followedBy } from './relations.ts';

type FeedRequest = PageRequest & { kind?: FeedKind | undefined };

/** A feed's cursor is its sources' cursors, joined by what none of them holds. */
const SEPARATOR = '.';
/** What happened in a hidden market is dropped after it is read, and more is read in its place. */
const MAX_READS = 5;

/** Takes the newest, and keeps each source's own order, on which its cursor depends. */
function takeNewest(sources: FeedEntry[][], limit: number): FeedEntry[] {
  const queues = sources.map((entries) => [...entries]);
  const timeOf = ([first]: FeedEntry[]): number => first?.createdAt ?? 0;
  const taken: FeedEntry[] = [];
  while (taken.length < limit) {
    const next = queues.reduce((a, b) => (timeOf(b) > timeOf(a) ? b : a)).shift();
    if (!next) break;
    taken.push(next);
  }
  return taken;
}

async function readEntries(
  db: Connection,
  followed: string[],
  { kind: only, limit, cursor }: FeedRequest,
): Promise<Page<FeedEntry[]>> {
  const kinds = only ? [only] : FEED_KINDS;
  const cursors = cursor ? cursor.split(SEPARATOR) : kinds.map(() => '');
  if (cursors.length !== kinds.length) {
    throw invalidField('cursor', 'cursor is not one that this list gave out');
  }
  const pages = await Promise.all(
    kinds.map((kind, index) => FEED_SOURCES[kind](db, followed, { limit, cursor: cursors[index] })),
  );
  const read = pages.map((page) => page.items);
  const items = takeNewest(read, limit);
  const hasMore = items.length < read.flat().length || pages.some((page) => page.nextCursor);
  const next = kinds.map(
    (kind, index) => items.findLast((entry) => entry.kind === kind)?.cursor ?? cursors[index],
  );
  return { items, nextCursor: hasMore ? next.join(SEPARATOR) : undefined };
}

async function presentEntries(db: Connection, entries: FeedEntry[]): Promise<FeedItemView[]> {
  const [marketOf, people] = await Promise.all([
    marketsOf(db, entries),
    publicProfiles(
      db,
      entries.map(({ accountId }) => accountId),
    ),
  ]);
  return entries.flatMap(({ kind, id, accountId, marketId, createdAt, present }) => {
    const [row, person] = [marketOf(marketId), people.get(accountId)];
    if (row.hidden || !person) return [];
    const trader = { handle: person.handle, demo: person.demo };
    const market = { id: marketId, title: row.title, outcomeCount: row.prices.length };
    return present({ id: `${kind}-${id}`, trader, market, createdAt: toIso(createdAt) }, row);
  });
}

export async function readFeed(
  db: Connection,
  accountId: string,
  { kind, limit, cursor }: FeedRequest,
): Promise<Page<FeedItemView[]>> {
  const followed = await followedBy(db, accountId);
  const items: FeedItemView[] = [];
  let nextCursor = cursor;
  for (let reads = 0; reads < MAX_READS && items.length < limit; reads++) {
    const rest = { kind, limit: limit - items.length, cursor: nextCursor };
    const page = await readEntries(db, followed, rest);
    items.push(...(await presentEntries(db, page.items)));
    ({ nextCursor } = page);
    if (!nextCursor) break;
  }
  return { items, nextCursor };
}
