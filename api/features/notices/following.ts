// Notices are made behind the ledger, so that no order waits for one.
import { Schema, type ClientSession } from 'mongoose';
import type { Time } from '../../engine/index.ts';
import { transactions, type Change } from '../../ledger/index.ts';
import type { Job } from '../../platform/jobs.ts';
import { defineModel } from '../../platform/model.ts';
import type { Deps } from '../deps.ts';

/** News that comes within this time is told together. */
const PAUSE_MS = 500;
/** Takes up what a process that has died left half done. */
const SWEEP_MS = 30_000;

const bookmarks = defineModel(
  'notice_bookmarks',
  new Schema<{ _id: string; position: string }>({ _id: String, position: String }),
);

export interface Interest {
  name: string;
  /** Whether a change to the ledger may bring work. It is asked of every row, so keep it quick. */
  concerns: (change: Change) => boolean;
}

export interface NudgedJob extends Job {
  /** Has the job look at its next turn, as a change that concerns it does. */
  nudge: () => void;
}

/** A job that asks the database nothing while the ledger does nothing that concerns it. */
export function afterChanges({ ledger }: Deps, interest: Interest, work: Job['run']): NudgedJob {
  let nextLook = 0;
  const nudge = (): void => void (nextLook = 0);
  ledger.onBatch(({ changes }) => {
    if (nextLook > 0 && changes.some(interest.concerns)) nudge();
  });

  return {
    name: interest.name,
    everyMs: PAUSE_MS,
    nudge,
    async run(stopping) {
      if (performance.now() < nextLook) return;
      nextLook = performance.now() + SWEEP_MS;
      await work(stopping).catch((error: unknown) => {
        nudge();
        throw error;
      });
    },
  };
}

export interface Progress {
  /** Sorts as the ledger's ids do, which rise in the order of their commits. */
  position: string;
  more: boolean;
}

export interface Follower extends Interest {
  /** Tells of the next chunk of what came after a position. */
  tell: (after: string, session: ClientSession) => Promise<Progress>;
  /** Called once what was told is committed. */
  told?: () => void;
}

/**
 * A job that tells of each event once. A chunk's notices and the bookmark move in one transaction,
 * so a crash loses none, and of two processes that cross, one finds the work done.
 */
export function followLedger(deps: Deps, follower: Follower): Job {
  const { db, now } = deps;
  const filter = { _id: follower.name };
  let startedAt: Time | undefined;
  let hasBookmark = false;

  /** The first bookmark of all lies at the end of the history, which is no news. */
  async function placeBookmark(): Promise<void> {
    const before = { createdAt: { $lte: (startedAt ??= now()) } };
    const last = await transactions.model(db).findOne(before, '_id').sort('-_id').lean();
    const first = { $setOnInsert: { position: last?._id ?? '' } };
    await bookmarks(db).updateOne(filter, first, { upsert: true });
    hasBookmark = true;
  }

  async function tellNextChunk(session: ClientSession): Promise<boolean> {
    const bookmark = await bookmarks(db).findOne(filter, null, { session }).orFail().lean();
    const { position, more } = await follower.tell(bookmark.position, session);
    if (position !== bookmark.position) {
      await bookmarks(db).updateOne(filter, { position }, { session });
    }
    return more;
  }

  return afterChanges(deps, follower, async (stopping) => {
    if (!hasBookmark) await placeBookmark();
    for (let more = true; more && !stopping.aborted;) {
      more = await db.transaction(tellNextChunk, { readConcern: 'snapshot' });
      follower.told?.();
    }
  });
}
