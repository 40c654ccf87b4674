import type { Connection } from 'mongoose';
import { marketChanges, requireMarket } from '../../exchange/index.ts';
import type { Page } from '../../http/route.ts';
import { findPage, type PageRequest } from '../../platform/db/paging.ts';
import { toIso } from '../../shared/time.ts';
import type { MarketChangeView } from '../../shared/views.ts';
import { publicProfiles } from '../identity/index.ts';

/** A page's limit counts amendments, so that the fields of one are never parted. */
export async function listChanges(
  db: Connection,
  { marketId, ...page }: PageRequest & { marketId: string },
): Promise<Page<MarketChangeView[]>> {
  await requireMarket(db, marketId);
  const order = { by: '_id', direction: -1 } as const;
  const { items, nextCursor } = await findPage(marketChanges.model(db), { marketId }, order, page);
  const people = await publicProfiles(
    db,
    items.flatMap(({ authorId }) => authorId ?? []),
  );
  const views = items.flatMap(({ _id, fields, version, role, authorId, reason, createdAt }) =>
    fields.map((change) => ({
      id: `${_id}-${change.field}`,
      ...change,
      version,
      role,
      author: people.get(authorId ?? '')?.handle ?? null,
      reason,
      createdAt: toIso(createdAt),
    })),
  );
  return { items: views, nextCursor };
}
