import type { Connection } from 'mongoose';

/**
 * Format 2 showed all who had not opted out, and promised even those who chose "Public" that a
 * profile shows no open position. Today's setting shows more, so no trader starts with it on.
 */
export async function makePositionsPrivate(db: Connection): Promise<void> {
  const users = db.collection('users');
  await users.updateMany({ optedOut: { $exists: true } }, { $unset: { optedOut: 1 } });
  await users.updateMany({ demo: true }, { $set: { publicProfile: true } });
}
