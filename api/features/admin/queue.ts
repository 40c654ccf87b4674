import type { QueryFilter } from 'mongoose';
import { markets, type MarketRow } from '../../exchange/index.ts';
import type { Page } from '../../http/route.ts';
import { findPage, type PageRequest } from '../../platform/db/paging.ts';
import type { QueueKind } from '../../shared/controls.ts';
import { at } from '../../shared/invariant.ts';
import { RESOLVER_KINDS, RESOLVERS } from '../../shared/markets/resolvers.ts';
import { toIso, type Time } from '../../shared/time.ts';
import type { DisputeView, QueueEntryView } from '../../shared/views.ts';
import type { Deps } from '../deps.ts';
import { marketsLeftToOperators } from '../feeds/index.ts';
import { presentMarkets } from '../markets/index.ts';
import { disputes, presentDisputes } from '../resolution/index.ts';

const DISPUTES_SHOWN = 10;
/** Those under review after a restore have a list of their own. */
const HALTED = { halted: true, review: null };

function filterFor(kind: QueueKind, now: Time): QueryFilter<MarketRow> {
  switch (kind) {
    case 'disputed':
      return { status: 'disputed' };
    case 'waiting':
      return { status: 'proposed', $or: [{ 'proposal.automatic': false }, HALTED] };
    case 'overdue':
      return {
        status: { $in: ['active', 'closed'] },
        closesAt: { $lte: now },
        $or: RESOLVERS.map((resolver) => ({
          resolver,
          closesAt: { $lte: now - RESOLVER_KINDS[resolver].resultDueMs },
        })),
      };
    case 'halted':
      return { status: { $ne: 'resolved' }, ...HALTED };
  }
}

/** A market on which its feed has nothing more to say is overdue at once. */
export async function marketQueueFilter(
  deps: Deps,
  kind: QueueKind,
): Promise<QueryFilter<MarketRow>> {
  const filter = filterFor(kind, deps.now());
  const undecided = kind === 'overdue' ? await marketsLeftToOperators(deps.db) : [];
  return undecided.length > 0 ? { $or: [filter, { _id: { $in: undecided } }] } : filter;
}

async function firstDisputes({ db }: Deps, { proposal }: MarketRow): Promise<DisputeView[]> {
  if (!proposal?.disputeCount) return [];
  const rows = await disputes
    .model(db)
    .find({ proposalId: proposal.id })
    .sort('createdAt _id')
    .limit(DISPUTES_SHOWN)
    .lean();
  return presentDisputes(db, rows, 'author or operator');
}

/** First come those whose holders have been unable to sell for longest. */
export async function listQueue(
  deps: Deps,
  kind: QueueKind,
  page: PageRequest,
): Promise<Page<QueueEntryView[]>> {
  const { items: rows, nextCursor } = await findPage(
    markets.model(deps.db),
    await marketQueueFilter(deps, kind),
    { by: 'closesAt', direction: 1 },
    page,
  );
  const views = await presentMarkets(deps, rows);
  const entries = rows.map(async (row, index) => ({
    market: at(views, index),
    closedAt: toIso(row.closesAt),
    disputes: await firstDisputes(deps, row),
  }));
  return { items: await Promise.all(entries), nextCursor };
}
