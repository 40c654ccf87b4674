import type { ClientSession, Connection } from 'mongoose';
import { route, type Route } from '../../http/route.ts';
import { findPage } from '../../platform/paging.ts';
import { noticeEndpoints as endpoints } from '../../shared/endpoints/notices.ts';
import { OPTIONAL_NOTICE_KINDS, type OptionalNoticeKind } from '../../shared/notices.ts';
import type { NoticeView } from '../../shared/views.ts';
import { noticeRows, preferenceRows, type NoticeRow } from './models.ts';

function present(row: NoticeRow): NoticeView {
  const { _id: id, kind, title, body, subject = null, path, read } = row;
  const createdAt = new Date(row.createdAt).toISOString();
  return { id, kind, title, body, subject, path, read, createdAt };
}

export async function unreadAmong(
  db: Connection,
  ids: string[],
  session: ClientSession,
): Promise<Set<string>> {
  const unread = { _id: { $in: ids }, read: false };
  return new Set(await noticeRows(db).distinct('_id', unread, { session }));
}

export function inboxRoutes(db: Connection): Route[] {
  async function countUnread(accountId: string): Promise<{ count: number }> {
    return { count: await noticeRows(db).countDocuments({ accountId, read: false }) };
  }

  async function kindsOff(accountId: string): Promise<{ off: OptionalNoticeKind[] }> {
    const row = await preferenceRows(db).findById(accountId).lean();
    return { off: OPTIONAL_NOTICE_KINDS.filter((kind) => row?.off.includes(kind)) };
  }

  return [
    route(endpoints.listNotices, async ({ user, input }) => {
      const newestFirst = { by: 'createdAt', direction: -1 } as const;
      const page = await findPage(noticeRows(db), { accountId: user.id }, newestFirst, input);
      return { ...page, items: page.items.map(present) };
    }),

    route(endpoints.countUnreadNotices, ({ user }) => countUnread(user.id)),

    route(endpoints.markNoticesRead, async ({ user, input: { ids } }) => {
      const unread = { accountId: user.id, read: false, ...(ids && { _id: { $in: ids } }) };
      await noticeRows(db).updateMany(unread, { read: true });
      return countUnread(user.id);
    }),

    route(endpoints.getNoticeKinds, ({ user }) => kindsOff(user.id)),

    route(endpoints.switchNoticeKinds, async ({ user, input: { on, off } }) => {
      const filter = { _id: user.id };
      await preferenceRows(db).bulkWrite([
        { updateOne: { filter, update: { $addToSet: { off: { $each: off } } }, upsert: true } },
        { updateOne: { filter, update: { $pullAll: { off: on } } } },
      ]);
      return kindsOff(user.id);
    }),
  ];
}
