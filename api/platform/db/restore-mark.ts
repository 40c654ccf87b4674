// A restore marks its database before the first row, and the first server to open it takes the mark off.
import type { Collection, Connection } from 'mongoose';
import { StartupError } from '../startup-error.ts';

interface RestoreMark {
  _id: 'restore';
  whole: boolean;
  /** When the copy was taken. */
  takenAt: number;
}

export const RESTORE_MARK = { _id: 'restore' } as const;

const meta = (db: Connection): Collection<RestoreMark> => db.collection('meta');

export async function restoreState(db: Connection): Promise<'none' | 'cut_short' | 'whole'> {
  const mark = await meta(db).findOne(RESTORE_MARK);
  if (!mark) return 'none';
  return mark.whole ? 'whole' : 'cut_short';
}

/** Undefined unless the database is a restored copy from which no server has served yet. */
export async function restoredCopyTime(db: Connection): Promise<number | undefined> {
  return (await meta(db).findOne({ ...RESTORE_MARK, whole: true }))?.takenAt;
}

export async function markRestore(db: Connection, mark: Omit<RestoreMark, '_id'>): Promise<void> {
  await meta(db).updateOne(RESTORE_MARK, { $set: mark }, { upsert: true });
}

export async function unmarkRestore(db: Connection): Promise<void> {
  await meta(db).deleteOne(RESTORE_MARK);
}

export async function refuseUnfinishedRestore(db: Connection): Promise<void> {
  if ((await restoreState(db)) !== 'cut_short') return;
  throw new StartupError(
    `A restore into the database "${db.name}" has not finished. Wait for it, or run hunch restore again.`,
  );
}
