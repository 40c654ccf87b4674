// Each source reads one table through its own index, so nothing is copied when someone acts, and
// whatever is hidden, deleted or made private is gone from every feed at once.
import type { Connection } from 'mongoose';
import {
  createdBy,
  creatorOf,
  describeOutcome,
  markets,
  type MarketRow,
} from '../../../exchange/index.ts';
import type { Page } from '../../../http/route.ts';
import { transactions } from '../../../ledger/index.ts';
import { findPage, writeCursor, type PageRequest } from '../../../platform/db/paging.ts';
import type { FeedKind } from '../../../shared/community.ts';
import { SIDES } from '../../../shared/markets/trading.ts';
import type { Time } from '../../../shared/time.ts';
import type { FeedItemView } from '../../../shared/views.ts';
import { withPublicProfile } from '../../identity/index.ts';
import { presentFill } from '../../trading/index.ts';
import { commentRows } from '../comments/tables.ts';

type Common = Pick<FeedItemView, 'id' | 'trader' | 'market' | 'createdAt'>;

export interface FeedEntry {
  kind: FeedKind;
  id: string;
  accountId: string;
  marketId: string;
  createdAt: Time;
  /** Where its source goes on after it. */
  cursor: string;
  present: (common: Common, market: MarketRow) => FeedItemView;
}

type Source = (
  db: Connection,
  followed: string[],
  request: PageRequest,
) => Promise<Page<FeedEntry[]>>;

const NEWEST_FIRST = { by: 'createdAt', direction: -1 } as const;

const newMarkets: Source = async (db, followed, request) => {
  const listed = { ...createdBy(followed), hidden: false };
  const page = await findPage(markets.model(db), listed, NEWEST_FIRST, request);
  const items = page.items.map((row): FeedEntry => ({
    kind: 'market',
    id: row._id,
    accountId: creatorOf(row),
    marketId: row._id,
    createdAt: row.createdAt,
    cursor: writeCursor(row.createdAt, row._id),
    present: (common) => ({ kind: 'market', ...common }),
  }));
  return { ...page, items };
};

const comments: Source = async (db, followed, request) => {
  const shown = { authorId: { $in: followed }, hidden: { $ne: true } };
  const page = await findPage(commentRows(db), shown, NEWEST_FIRST, request);
  const items = page.items.map(
    ({ _id, authorId, marketId, parentId, body, createdAt }): FeedEntry => ({
      kind: 'comment',
      id: _id,
      accountId: authorId ?? '',
      marketId,
      createdAt: createdAt.getTime(),
      cursor: writeCursor(createdAt, _id),
      present: (common) => ({ kind: 'comment', ...common, body, threadId: parentId ?? _id }),
    }),
  );
  return { ...page, items };
};

const trades: Source = async (db, followed, request) => {
  const fills = {
    accountId: { $in: await withPublicProfile(db, followed) },
    type: { $in: [...SIDES] },
  };
  const page = await findPage(transactions.model(db), fills, { by: '_id', direction: -1 }, request);
  const items = page.items.flatMap((row): FeedEntry | [] => {
    const { _id, accountId, order, createdAt } = row;
    const fill = presentFill(row);
    if (!fill || !order) return [];
    const { marketId, side, position, shares, price } = fill;
    return {
      kind: 'trade',
      id: _id,
      accountId,
      marketId,
      createdAt,
      cursor: writeCursor(_id, _id),
      present(common, market) {
        const outcome = describeOutcome(market, order.outcome);
        return { kind: 'trade', ...common, side, outcome, position, shares, price };
      },
    };
  });
  return { ...page, items };
};

export const FEED_SOURCES: Record<FeedKind, Source> = {
  market: newMarkets,
  comment: comments,
  trade: trades,
};
