import type { ClientSession, Connection } from 'mongoose';
import { users } from './models.ts';

export async function emailsOf(
  db: Connection,
  ids: string[],
  session: ClientSession,
): Promise<Map<string, string>> {
  const rows = await users(db)
    .find({ _id: { $in: ids } }, 'email', { session })
    .lean();
  return new Map(rows.map(({ _id, email }) => [_id, email]));
}
