// A restore marks its database before the first row, and the first server to open it takes the mark off.
import type { Collection, Connection } from 'mongoose';
import { StartupError } from './startup-error.ts';

interface RestoreMark {
  _id: 'restore';
  whole: boolean;
}

export const RESTORE_MARK = { _id: 'restore' } as const;

const meta = (db: Connection): Collection<RestoreMark> => db.collection('meta');

export async function restoreState(db: Connection): Promise<'none' | 'cut_short' | 'whole'> {
  const mark = await meta(db).findOne(RESTORE_MARK);
  if (!mark) return 'none';
  return mark.whole ? 'whole' : 'cut_short';
}

export async function markRestore(db: Connection, { whole }: { whole: boolean }): Promise<void> {
  await meta(db).updateOne(RESTORE_MARK, { $set: { whole } }, { upsert: true });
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
