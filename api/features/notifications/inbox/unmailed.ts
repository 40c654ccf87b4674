import type { Connection } from 'mongoose';
import { noticeRows, type NoticeRow } from '../tables.ts';

const NOTICES_AT_ONCE = 200;

/**
 * Gives `post` the oldest notices that wait to be e-mailed, and answers whether more do. A crash or
 * another process may give it the same ones again.
 */
export async function takeUnmailed(
  db: Connection,
  post: (notices: NoticeRow[]) => Promise<void>,
): Promise<boolean> {
  const notices = await noticeRows(db)
    .find({ mailAt: { $gte: 0 } })
    .sort('mailAt')
    .limit(NOTICES_AT_ONCE)
    .lean();
  if (notices.length === 0) return false;
  await post(notices);
  const taken = { _id: { $in: notices.map(({ _id }) => _id) } };
  await noticeRows(db).updateMany(taken, { $unset: { mailAt: 1 } });
  return notices.length === NOTICES_AT_ONCE;
}
