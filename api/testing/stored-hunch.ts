// All that a release stored, and what it answered, so that later releases can be held to it.
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { mongo, type Connection } from 'mongoose';

interface StoredCollection {
  name: string;
  indexes: mongo.IndexDescription[];
  /** Each in BSON, as base64, so that every type and the order of fields are kept. */
  rows: string[];
}

export interface StoredHunch {
  /** The clock when the answers were given. */
  time: number;
  sessionSecret: string;
  collections: StoredCollection[];
  /** The data folder: the local chain and its treasury key. */
  files: Record<string, string>;
  trader: { email: string; cookies: [string, string][]; walletAddress: string; apiKey: string };
  marketId: string;
  /** By path, as the trader got them. */
  reads: Record<string, unknown>;
  /** Writes that must not happen again, with their first answers. */
  writes: { path: string; body: object; answer: unknown }[];
}

export async function dumpCollections(db: Connection): Promise<StoredCollection[]> {
  const collections = await db.getClient().db(db.name).collections();
  return Promise.all(
    collections.map(async (collection) => ({
      name: collection.collectionName,
      indexes: await collection.indexes(),
      rows: (await collection.find<Buffer>({}, { raw: true }).toArray()).map((row) =>
        Buffer.from(row).toString('base64'),
      ),
    })),
  );
}

export async function dumpFiles(folder: string): Promise<Record<string, string>> {
  const files: Record<string, string> = {};
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile()) files[relative(folder, path)] = await readFile(path, 'utf8');
  }
  return files;
}

export function saveStoredHunch(file: string, stored: StoredHunch): Promise<void> {
  return writeFile(file, gzipSync(JSON.stringify(stored), { level: 9 }));
}

export async function readStoredHunch(file: URL): Promise<StoredHunch> {
  return JSON.parse(gunzipSync(await readFile(file)).toString()) as StoredHunch;
}

/** Puts the rows, the indexes and the files back as that release left them. */
export async function unpackStoredHunch(
  stored: StoredHunch,
  db: Connection,
  dataDir: string,
): Promise<void> {
  for (const { name, indexes, rows } of stored.collections) {
    const collection = await db.getClient().db(db.name).createCollection(name);
    await collection.createIndexes(indexes);
    const documents = rows.map((row) =>
      mongo.BSON.deserialize(Buffer.from(row, 'base64'), { promoteValues: false }),
    );
    if (documents.length > 0) await collection.insertMany(documents);
  }
  for (const [name, text] of Object.entries(stored.files)) {
    await mkdir(dirname(join(dataDir, name)), { recursive: true });
    await writeFile(join(dataDir, name), text);
  }
}
