import type { ClientSession, Connection } from 'mongoose';
import type { Page } from '../../../http/route.ts';
import { findPage, type PageRequest } from '../../../platform/db/paging.ts';
import {
  OPTIONAL_NOTICE_KINDS,
  type OptionalNoticeKind,
} from '../../../shared/accounts/notices.ts';
import type { NoticeView } from '../../../shared/views.ts';
import { noticeRows, preferenceRows, type NoticeRow } from '../tables.ts';

type KindSwitches = Record<'on' | 'off', OptionalNoticeKind[]>;

function present(row: NoticeRow): NoticeView {
  const { _id: id, kind, title, body, subject = null, path, proposalId = null, read } = row;
  const createdAt = new Date(row.createdAt).toISOString();
  return { id, kind, title, body, subject, path, proposalId, read, createdAt };
}

export async function unreadAmong(
  db: Connection,
  ids: string[],
  session: ClientSession,
): Promise<Set<string>> {
  const unread = { _id: { $in: ids }, read: false };
  return new Set(await noticeRows(db).distinct('_id', unread, { session }));
}

export async function listNotices(
  db: Connection,
  accountId: string,
  request: PageRequest,
): Promise<Page<NoticeView[]>> {
  const newestFirst = { by: 'createdAt', direction: -1 } as const;
  const page = await findPage(noticeRows(db), { accountId }, newestFirst, request);
  return { ...page, items: page.items.map(present) };
}

export async function countUnread(db: Connection, accountId: string): Promise<{ count: number }> {
  return { count: await noticeRows(db).countDocuments({ accountId, read: false }) };
}

/** With no ids, all of them. */
export async function markRead(db: Connection, accountId: string, ids?: string[]): Promise<void> {
  const unread = { accountId, read: false, ...(ids && { _id: { $in: ids } }) };
  await noticeRows(db).updateMany(unread, { read: true });
}

export async function kindsOff(db: Connection, _id: string): Promise<Pick<KindSwitches, 'off'>> {
  const row = await preferenceRows(db).findById(_id).lean();
  return { off: OPTIONAL_NOTICE_KINDS.filter((kind) => row?.off.includes(kind)) };
}

export async function switchKinds(db: Connection, _id: string, kinds: KindSwitches): Promise<void> {
  const update = { $addToSet: { off: { $each: kinds.off } } };
  await preferenceRows(db).bulkWrite([
    { updateOne: { filter: { _id }, update, upsert: true } },
    { updateOne: { filter: { _id }, update: { $pullAll: { off: kinds.on } } } },
  ]);
}
