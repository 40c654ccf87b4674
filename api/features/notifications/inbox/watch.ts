import type { Connection } from 'mongoose';
import { watchRows, type ChangeListener } from '../../../platform/db/watch.ts';
import { noticeRows } from '../tables.ts';

/** What a reader would see change. The steps of pushing are left out. */
const SHOWN_CHANGES = {
  $or: [
    { operationType: 'insert' },
    { 'updateDescription.updatedFields.read': { $exists: true } },
    { 'updateDescription.updatedFields.createdAt': { $exists: true } },
  ],
};

/** Hears of each account whose inbox any process changes, until `stopping` is aborted. */
export function watchInboxes(
  db: Connection,
  listener: ChangeListener,
  stopping: AbortSignal,
): Promise<void> {
  const changed = (id: string): void => listener.changed(id.slice(0, id.lastIndexOf(':')));
  return watchRows(noticeRows(db).collection, SHOWN_CHANGES, { ...listener, changed }, stopping);
}
