import type { Connection } from 'mongoose';
import { refuseUnfinishedRestore } from '../platform/restore-mark.ts';
import { runMigrations, type Format, type Migration } from './runner.ts';

/** The first turns format 1 into format 2, and so on. Add to the end; never change a released one. */
const MIGRATIONS: readonly Migration[] = [
  // Format 2 only adds, so nothing is converted. But a release that reads format 1 would pass over
  // second factors, held withdrawals, exclusions and freezes, so it must refuse the database.
  () => Promise.resolve(),
];

export const FORMAT_VERSION = MIGRATIONS.length + 1;

/** Brings the database to this release's format, and refuses one that a later release wrote. */
export async function migrate(db: Connection): Promise<void> {
  await refuseUnfinishedRestore(db);
  await runMigrations(db, MIGRATIONS);
}

/** Undefined for a database that no Hunch has ever opened. A migration under way counts as done. */
export async function formatOf(db: Connection): Promise<number | undefined> {
  const format = await db.collection<Format>('meta').findOne({ _id: 'format' });
  return format?.upgradingTo ?? format?.version;
}

/** False for a database that no Hunch has ever opened. */
export async function hasFormat(db: Connection): Promise<boolean> {
  return (await formatOf(db)) !== undefined;
}
