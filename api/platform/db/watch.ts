import { setTimeout as sleep } from 'node:timers/promises';
import type { Collection, mongo } from 'mongoose';

const REOPEN_DELAY_MS = 1_000;

export interface ChangeListener {
  changed: (key: string) => void;
  /** The database was away, so anything may have changed unheard. */
  missed: () => void;
}

/** Hears the id of each row that any process changes in a matching way, until `stopping` aborts. */
export async function watchRows(
  collection: Collection,
  match: mongo.Document,
  listener: ChangeListener,
  stopping: AbortSignal,
): Promise<void> {
  type Change = Partial<mongo.ChangeStreamDocumentKey<{ _id: string }>>;
  const pipeline = [{ $match: match }, { $project: { documentKey: 1 } }];

  for (let reopened = false; !stopping.aborted; reopened = true) {
    const stream = collection.watch<object, Change>(pipeline);
    const close = (): void => void stream.close().catch(() => undefined);
    stopping.addEventListener('abort', close);
    try {
      let change = await stream.tryNext();
      if (reopened) listener.missed();
      for (; ; change = await stream.next()) {
        if (change?.documentKey) listener.changed(change.documentKey._id);
      }
    } catch {
      close();
      await sleep(REOPEN_DELAY_MS, null, { signal: stopping }).catch(() => undefined);
    }
    stopping.removeEventListener('abort', close);
  }
}
