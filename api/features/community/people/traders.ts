import type { Connection } from 'mongoose';
import { createdBy, markets, statusOf } from '../../../exchange/index.ts';
import type { Page } from '../../../http/route.ts';
import { findPage, type PageRequest } from '../../../platform/db/paging.ts';
import { HunchError } from '../../../shared/errors.ts';
import { toDecimal } from '../../../shared/money.ts';
import { toIso } from '../../../shared/time.ts';
import type { CreatedMarketView, TraderView } from '../../../shared/views.ts';
import type { Deps } from '../../deps.ts';
import { findUserByHandle, HOUSE_ID, type User } from '../../identity/index.ts';
import { verdictOn } from '../../resolution/index.ts';
import { countFollowers, relationTo } from './relations.ts';

export async function requireTrader(db: Connection, handle: string): Promise<User> {
  const user = await findUserByHandle(db, handle);
  if (!user || user.closedAt || user.id === HOUSE_ID)
    throw new HunchError('not_found', 'Profile not found');
  return user;
}

/** Nothing here depends on what they trade. */
export async function presentTrader(
  db: Connection,
  { id, handle, demo, publicProfile = false }: User,
  readerId: string | undefined,
): Promise<TraderView> {
  const [followers, relation] = await Promise.all([
    countFollowers(db, id),
    readerId ? relationTo(db, readerId, id) : null,
  ]);
  return { handle, demo, publicProfile, followers, relation };
}

export async function listCreatedMarkets(
  { db, now }: Deps,
  creatorId: string,
  request: PageRequest,
): Promise<Page<CreatedMarketView[]>> {
  const listed = { ...createdBy(creatorId), hidden: false };
  const page = await findPage(
    markets.model(db),
    listed,
    { by: 'createdAt', direction: -1 },
    request,
  );
  const items = page.items.map((row) => ({
    id: row._id,
    title: row.title,
    status: statusOf(row, now()),
    volume: toDecimal(row.volume),
    verdict: row.resolver === 'creator' ? verdictOn(row) : null,
    createdAt: toIso(row.createdAt),
  }));
  return { ...page, items };
}
