import { useEffect, useSyncExternalStore } from 'react';
import type { MarketView } from '#shared/views';
import { api } from '../api/client.ts';
import { definePagedQuery } from '../cache/defineQuery.ts';
import { createSignal } from '../util/signal.ts';

const CHANGES_PAGE_SIZE = 10;
const VERSIONED_FIELDS = [
  'title',
  'rules',
  'description',
  'endDate',
  'outcomes',
  'images',
] as const;
type VersionedField = (typeof VERSIONED_FIELDS)[number];

export function wordingOf(market: MarketView, field: VersionedField): string {
  if (field === 'images') {
    return market.outcomes
      .flatMap(({ name, imageUrl }) => (imageUrl ? name + imageUrl : []))
      .join();
  }
  return field === 'outcomes' ? market.outcomes.map(({ name }) => name).join(', ') : market[field];
}

export const changesQuery = definePagedQuery({
  scope: 'public',
  key: ({ marketId }: { marketId: string }) => ['in-market', marketId, 'changes'],
  fetchPage: (params, cursor, request) =>
    api.page(
      'GET /api/markets/:marketId/changes',
      { ...params, cursor, limit: CHANGES_PAGE_SIZE },
      request,
    ),
  offline: { hasFigures: false },
});

/** Each market as this tab first showed it, or as the trader last said that they had read it. */
const lastRead = new Map<string, MarketView>();
const readAgain = createSignal();

export function markAsRead(market: MarketView): void {
  lastRead.set(market.id, market);
  readAgain.emit();
}

export interface ReadWording {
  /** What an order sends. A live update does not raise it past wording that is unread. */
  version: number | undefined;
  unread: { market: MarketView; fields: VersionedField[] } | undefined;
}

/** Counts the market as read when it is first shown, and tells how it has changed since. */
export function useReadWording(market: MarketView | undefined): ReadWording {
  // Only an older reading counts, so that the first one draws nothing again.
  const read = useSyncExternalStore(readAgain.subscribe, () => {
    const last = lastRead.get(market?.id ?? '');
    return last && market && last.version < market.version ? last : undefined;
  });
  useEffect(() => {
    if (market && !lastRead.has(market.id)) markAsRead(market);
  }, [market]);
  if (!market || !read) return { version: market?.version, unread: undefined };
  const fields = VERSIONED_FIELDS.filter(
    (field) => wordingOf(market, field) !== wordingOf(read, field),
  );
  return fields.length > 0
    ? { version: read.version, unread: { market, fields } }
    : { version: market.version, unread: undefined };
}
