// A visit is a run of looks at home, on any devices, with no long gap between them. Reading the
// recap changes nothing, so a reload or a prefetch cannot use it up.
import type { Connection } from 'mongoose';
import { MINUTE, type Time } from '../../shared/time.ts';
import type { Deps } from '../deps.ts';
import { visits } from './tables.ts';

const GAP = 30 * MINUTE;
/** An older recap came from a device's storage, and a newer one is about to replace it unread. */
const MAX_RECAP_AGE = 10 * MINUTE;

/** When the visit before the one at `now` ended. Null if there was none. */
export async function lastVisit(
  db: Connection,
  accountId: string,
  now: Time,
): Promise<Time | null> {
  const row = await visits(db).findById(accountId).lean();
  if (!row) return null;
  return now - row.seenAt > GAP ? row.seenAt : row.previousSeenAt;
}

export async function recordVisit({ db, now }: Deps, accountId: string, at: Time): Promise<void> {
  if (now() - at > MAX_RECAP_AGE) return;
  const seenAt = Math.min(at, now());
  const isNewVisit = { $lt: [{ $ifNull: ['$seenAt', seenAt] }, seenAt - GAP] };
  const previousSeenAt = { $cond: [isNewVisit, '$seenAt', { $ifNull: ['$previousSeenAt', null] }] };
  // One write, so that two devices which arrive together begin one visit.
  await visits(db).updateOne(
    { _id: accountId },
    [{ $set: { previousSeenAt, seenAt: { $max: ['$seenAt', seenAt] } } }],
    { upsert: true, updatePipeline: true },
  );
}
