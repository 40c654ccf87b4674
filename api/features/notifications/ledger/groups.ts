// Many fills make one notice, which is rewritten as more come.
import type { ClientSession } from 'mongoose';
import { aboutMarket, labelOf, marketsOf, orderRowId, orders } from '../../../exchange/index.ts';
import type { TransactionRow } from '../../../ledger/index.ts';
import { MINUTE, type Time } from '../../../shared/time.ts';
import type { Deps } from '../../deps.ts';
import { unreadAmong } from '../inbox/inbox.ts';
import { noticeId, type NewNotice } from '../inbox/notify.ts';
import { groupRows, type NoticeGroup } from '../tables.ts';
import { describeExit, describeFills, describePayout, type LabelOf } from './wording.ts';

/** A group takes in more lines for a minute, and for a quarter of an hour while it is unread. */
const MIN_GROUP_MS = MINUTE;
const MAX_GROUP_MS = 15 * MINUTE;

type MarketLine = TransactionRow & { marketId: string };

const kindOf = ({ maker }: TransactionRow): NoticeGroup['kind'] => (maker ? 'fill' : 'payout');
const groupIdOf = (line: MarketLine): string =>
  `${kindOf(line)}/${line.accountId}/${line.marketId}`;

function startGroup(line: MarketLine, now: Time): NoticeGroup {
  return {
    _id: groupIdOf(line),
    kind: kindOf(line),
    accountId: line.accountId,
    marketId: line.marketId,
    key: `run:${line._id}`,
    startedAt: now,
    lineCount: 0,
    orderId: line.order?.id ?? null,
    legs: [],
    expiresAt: new Date(now + MAX_GROUP_MS),
  };
}

function addLine(
  group: NoticeGroup,
  { type, holding, order, shares = 0n, amount }: MarketLine,
): void {
  group.lineCount += 1;
  if (group.orderId !== order?.id) group.orderId = null;
  const claim = holding && { outcome: holding.outcome, position: holding.position };
  const leg = group.legs.find(
    (other) =>
      other.type === type &&
      other.claim?.outcome === claim?.outcome &&
      other.claim?.position === claim?.position,
  );
  if (leg) Object.assign(leg, { shares: leg.shares + shares, amount: leg.amount + amount });
  else group.legs.push({ type, ...(claim && { claim }), shares, amount });
}

async function openGroups(
  { db, now }: Deps,
  lines: MarketLine[],
  session: ClientSession,
): Promise<Map<string, NoticeGroup>> {
  const recent = await groupRows(db)
    .find({ _id: { $in: lines.map(groupIdOf) }, expiresAt: { $gt: new Date(now()) } })
    .session(session)
    .lean();
  const unread = await unreadAmong(db, recent.map(noticeId), session);
  const open = recent.filter(
    (group) => unread.has(noticeId(group)) || now() < group.startedAt + MIN_GROUP_MS,
  );
  return new Map(open.map((group) => [group._id, group]));
}

async function noticesOf(
  { db }: Deps,
  groups: NoticeGroup[],
  session: ClientSession,
): Promise<NewNotice[]> {
  const orderOf = ({ accountId, orderId }: NoticeGroup): string =>
    orderRowId(accountId, orderId ?? '');
  const marketOf = await marketsOf(db, groups, session);
  const filled = await orders
    .model(db)
    .distinct('_id', { _id: { $in: groups.map(orderOf) }, status: 'filled' }, { session });
  const complete = new Set(filled);

  return groups.map((group) => {
    const { accountId, kind, key } = group;
    const market = marketOf(group.marketId);
    const label: LabelOf = (outcome, position) => labelOf(market, outcome, position);
    const words =
      kind === 'fill'
        ? describeFills(group, label, complete.has(orderOf(group)))
        : market.payouts
          ? describePayout(group, label, market)
          : describeExit(group);
    return { accountId, kind, key, revises: true, ...words, ...aboutMarket(market) };
  });
}

/** Adds the fills and payouts among some lines to their groups, and gives those groups' notices. */
export async function groupLines(
  deps: Deps,
  news: TransactionRow[],
  session: ClientSession,
): Promise<NewNotice[]> {
  const lines = news.filter((line): line is MarketLine => line.marketId !== undefined);
  if (lines.length === 0) return [];

  const byId = await openGroups(deps, lines, session);
  for (const line of lines) {
    const group = byId.get(groupIdOf(line)) ?? startGroup(line, deps.now());
    addLine(group, line);
    byId.set(group._id, group);
  }
  const groups = [...byId.values()];
  const writes = groups.map(({ _id, ...group }) => ({
    updateOne: { filter: { _id }, update: { $set: group }, upsert: true },
  }));
  await groupRows(deps.db).bulkWrite(writes, { session });
  return noticesOf(deps, groups, session);
}
