import { setTimeout as sleep } from 'node:timers/promises';
import type { Connection, mongo } from 'mongoose';
import { noticeRows } from '../tables.ts';

const REOPEN_DELAY_MS = 1_000;

/** What a reader would see change. The steps of pushing are left out. */
const SHOWN_CHANGES = [
  {
    $match: {
      $or: [
        { operationType: 'insert' },
        { 'updateDescription.updatedFields.read': { $exists: true } },
        { 'updateDescription.updatedFields.createdAt': { $exists: true } },
      ],
    },
  },
  { $project: { documentKey: 1 } },
];

export interface InboxListener {
  changed: (accountId: string) => void;
  /** The database was away, so any inbox may have changed unheard. */
  missed: () => void;
}

/** Hears of each inbox that any process changes, until `stopping` is aborted. */
export async function watchInboxes(
  db: Connection,
  listener: InboxListener,
  stopping: AbortSignal,
): Promise<void> {
  type Change = mongo.ChangeStreamDocumentKey<{ _id: string }>;

  for (let reopened = false; !stopping.aborted; reopened = true) {
    const stream = noticeRows(db).collection.watch<object, Change>(SHOWN_CHANGES);
    const close = (): void => void stream.close().catch(() => undefined);
    stopping.addEventListener('abort', close);
    try {
      let change = await stream.tryNext();
      if (reopened) listener.missed();
      for (; ; change = await stream.next()) {
        const id = change?.documentKey._id;
        if (id) listener.changed(id.slice(0, id.lastIndexOf(':')));
      }
    } catch {
      close();
      await sleep(REOPEN_DELAY_MS, null, { signal: stopping }).catch(() => undefined);
    }
    stopping.removeEventListener('abort', close);
  }
}
