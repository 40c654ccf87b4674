import type { ClientSession, Connection } from 'mongoose';
import { derivedId } from '../../../platform/ids.ts';
import {
  MAX_NOTICES_PER_KIND,
  NOTICE_LIFETIME_DAYS,
  type NoticeKind,
} from '../../../shared/accounts/notices.ts';
import { DAY } from '../../../shared/time.ts';
import type { Deps } from '../../deps.ts';
import { deviceRows, noticeRows, preferenceRows, type NoticeContent } from '../tables.ts';

const LIFETIME_MS = NOTICE_LIFETIME_DAYS * DAY;

export interface NewNotice extends NoticeContent {
  accountId: string;
  kind: NoticeKind;
  /** Names the event. While an account's inbox holds its notice, the same key adds no other. */
  key: string;
  /** Rewrites the notice with this key, if there is one, as unread and with no second push. */
  revises?: boolean;
  /** Sends it by e-mail too, once. It is for news on which the reader's money depends. */
  email?: boolean;
}

type AccountAndKind = Pick<NewNotice, 'accountId' | 'kind'>;

export function noticeId({ accountId, key }: Pick<NewNotice, 'accountId' | 'key'>): string {
  return `${accountId}:${derivedId('notice', key)}`;
}

const accountsOf = (notices: AccountAndKind[]): string[] => [
  ...new Set(notices.map(({ accountId }) => accountId)),
];

async function onlyWanted(
  db: Connection,
  notices: NewNotice[],
  session?: ClientSession,
): Promise<NewNotice[]> {
  const filter = { _id: { $in: accountsOf(notices) } };
  const rows = await preferenceRows(db).find(filter, null, { session }).lean();
  const off = new Map<string, NoticeKind[]>(rows.map((row) => [row._id, row.off]));
  return notices.filter(({ accountId, kind }) => !off.get(accountId)?.includes(kind));
}

async function dropOldest(
  db: Connection,
  added: AccountAndKind[],
  session?: ClientSession,
): Promise<void> {
  const kinds = [...new Set(added.map(({ kind }) => kind))];
  const overfull = await noticeRows(db)
    .aggregate<{ _id: AccountAndKind }>([], { session })
    .match({ accountId: { $in: accountsOf(added) }, kind: { $in: kinds } })
    .group({ _id: { accountId: '$accountId', kind: '$kind' }, count: { $sum: 1 } })
    .match({ count: { $gt: MAX_NOTICES_PER_KIND } });
  for (const { _id: filter } of overfull) {
    const oldest = await noticeRows(db)
      .find(filter, '_id', { session })
      .sort({ createdAt: -1, _id: -1 })
      .skip(MAX_NOTICES_PER_KIND)
      .lean();
    await noticeRows(db).deleteMany({ _id: { $in: oldest.map(({ _id }) => _id) } }, { session });
  }
}

/**
 * Puts notices in their accounts' inboxes, from where they reach open pages and subscribed
 * devices. It is safe to repeat. Give it up to some hundreds at a time, and a `session` to make
 * it part of a transaction.
 */
export async function notify(
  { db, now }: Pick<Deps, 'db' | 'now'>,
  notices: NewNotice | NewNotice[],
  session?: ClientSession,
): Promise<void> {
  const given = [notices].flat();
  const wanted = given.length > 0 ? await onlyWanted(db, given, session) : [];
  if (wanted.length === 0) return;

  const ofAccounts = { accountId: { $in: accountsOf(wanted) } };
  const subscribed = new Set(await deviceRows(db).distinct('accountId', ofAccounts, { session }));
  const createdAt = now();
  const fresh = { read: false, createdAt, expiresAt: new Date(createdAt + LIFETIME_MS) };
  const writes = wanted.map(({ key, revises, email, accountId, kind, ...content }) => {
    const once = {
      accountId,
      kind,
      ...(subscribed.has(accountId) && { pushAt: createdAt }),
      ...(email && { mailAt: createdAt }),
    };
    const news = { ...content, ...fresh };
    const update = revises
      ? { $setOnInsert: once, $set: news }
      : { $setOnInsert: { ...once, ...news } };
    return { updateOne: { filter: { _id: noticeId({ accountId, key }) }, update, upsert: true } };
  });
  const { upsertedIds } = await noticeRows(db).bulkWrite(writes, { session });
  const added = wanted.filter((_, index) => index in upsertedIds);
  if (added.length > 0) await dropOldest(db, added, session);
}

/** Takes a notice out of its inbox, for when what it quotes has been removed. */
export async function retractNotice(
  db: Connection,
  notice: Pick<NewNotice, 'accountId' | 'key'>,
  session: ClientSession,
): Promise<void> {
  await noticeRows(db).deleteOne({ _id: noticeId(notice) }, { session });
}
