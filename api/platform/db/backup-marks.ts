// When this database was last copied, for the console and for `doctor`. No copy holds these rows.
import type { Connection, mongo } from 'mongoose';
import { MINUTE, type Time } from '../../shared/time.ts';
import type { BackupState } from '../../shared/venue/backup.ts';
import type { Settings } from '../config/settings.ts';

export const BACKUP_MARKS = ['last_backup', 'continuous_backup'] as const;
type Mark = (typeof BACKUP_MARKS)[number];

const metaOf = (db: Connection): mongo.Collection<{ _id: Mark; takenAt: Date }> =>
  db.collection('meta');

export async function noteBackup(db: Connection, _id: Mark, at: Time): Promise<void> {
  await metaOf(db).updateOne({ _id }, { $max: { takenAt: new Date(at) } }, { upsert: true });
}

export async function backupTime(db: Connection, _id: Mark): Promise<Time | undefined> {
  return (await metaOf(db).findOne({ _id }))?.takenAt.getTime();
}

/** It goes by the last copy, since the process that takes them may be another. */
export async function continuousBackupOf(
  db: Connection,
  { backupDir, cluster }: Settings,
  now: Time,
): Promise<{ state: BackupState; copiedAt: Time | undefined }> {
  const copiedAt = await backupTime(db, 'continuous_backup');
  if (copiedAt !== undefined && now - copiedAt < MINUTE) return { state: 'current', copiedAt };
  if (backupDir !== undefined) return { state: 'behind', copiedAt };
  if (cluster === 'localnet') return { state: 'off', copiedAt };
  return { state: copiedAt === undefined ? 'missing' : 'behind', copiedAt };
}
