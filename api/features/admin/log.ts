import type { Connection } from 'mongoose';
import { markets } from '../../exchange/index.ts';
import type { Page } from '../../http/route.ts';
import { findPage, type PageRequest } from '../../platform/db/paging.ts';
import { toDecimal } from '../../shared/money.ts';
import { toIso } from '../../shared/time.ts';
import type { OperatorActionView } from '../../shared/views.ts';
import { operatorActions, type OperatorActionRow } from '../controls/index.ts';
import { publicProfiles } from '../identity/index.ts';

/** A target that is no market's id finds no market. */
const marketIdOf = ({ marketId, target }: OperatorActionRow): string => marketId ?? target ?? '';

export async function listActions(
  db: Connection,
  page: PageRequest,
): Promise<Page<OperatorActionView[]>> {
  const newestFirst = { by: '_id', direction: -1 } as const;
  const { items, nextCursor } = await findPage(operatorActions.model(db), {}, newestFirst, page);
  const [people, named] = await Promise.all([
    publicProfiles(
      db,
      items.flatMap(({ operatorId, accountId }) => [operatorId, accountId ?? operatorId]),
    ),
    markets
      .model(db)
      .find({ _id: { $in: items.map(marketIdOf) } }, { title: 1 })
      .lean(),
  ]);
  const marketsById = new Map(named.map(({ _id, title }) => [_id, { id: _id, title }]));

  const present = (row: OperatorActionRow): OperatorActionView => ({
    id: row._id,
    operator: people.get(row.operatorId)?.handle ?? '',
    action: row.action,
    target: row.target,
    market: marketsById.get(marketIdOf(row)) ?? null,
    account: people.get(row.accountId ?? '')?.handle ?? null,
    amount: row.amount === undefined ? null : toDecimal(row.amount),
    until: row.until === undefined ? null : toIso(row.until),
    reason: row.reason,
    createdAt: toIso(row.createdAt),
  });
  return { items: items.map(present), nextCursor };
}
