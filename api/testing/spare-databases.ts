// Making a database's collections and indexes takes longer than most tests, so they are used again.
import { inject } from 'vitest';
import { readSettings } from '../platform/config/settings.ts';
import { openDatabase } from '../platform/db/database.ts';
import { TABLES } from '../platform/db/tables.ts';
import { newId } from '../platform/ids.ts';

const lent = new Set<string>();
const spare: string[] = [];

/** The URI of a database that holds no document. */
export function borrowDatabase(): string {
  const uri = spare.pop() ?? inject('mongoUri').replace(/\/?(\?|$)/, `/hunch_${newId()}$1`);
  lent.add(uri);
  return uri;
}

/** Empties a borrowed database for the next test, and drops any other. */
export async function returnDatabase(uri: string): Promise<void> {
  const { db, close } = await openDatabase(readSettings({ MONGODB_URI: uri }));
  try {
    const collections = await db.db!.collections();
    const isPlain = collections.every(({ collectionName }) => collectionName in TABLES);
    if (lent.delete(uri) && isPlain) {
      for (const collection of collections) await collection.deleteMany();
      spare.push(uri);
    } else await db.dropDatabase();
  } finally {
    await close();
  }
}
