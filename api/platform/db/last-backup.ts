// When `hunch backup` last wrote a whole copy, for the console's checklist.
import type { Connection, mongo } from 'mongoose';

const MARK = { _id: 'last_backup' };

const metaOf = (db: Connection): mongo.Collection<{ _id: string; takenAt: Date }> =>
  db.collection('meta');

export async function noteBackup(db: Connection, takenAt: Date): Promise<void> {
  await metaOf(db).updateOne(MARK, { $set: { takenAt } }, { upsert: true });
}

export async function lastBackupTime(db: Connection): Promise<Date | undefined> {
  return (await metaOf(db).findOne(MARK))?.takenAt;
}
