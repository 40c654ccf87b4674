import { mongo, type Connection } from 'mongoose';
import { invariant } from '../shared/invariant.ts';
import { keyOf } from './changed-rows.ts';
import { CHUNK_BYTES, type CollectionPart, type Part } from './file.ts';

const FLUSH_BYTES = 4 * CHUNK_BYTES;
const BYTES_OF_AN_ID = 64;

/** What is to be done to one table. A row that changes many times is written once for each flush. */
interface Pending {
  removed: Map<string, unknown>;
  rows: Map<string, mongo.Document>;
}

/** Puts the rows into the database, and answers with how many it has read. */
export async function fill(
  db: Connection,
  parts: AsyncIterable<Part>,
  signal?: AbortSignal,
): Promise<number> {
  const database = db.getClient().db(db.name);
  const made: CollectionPart[] = [];
  const pending = new Map<string, Pending>();
  let [table, bytes, read] = ['', 0, 0];

  function pendingIn(name: string): Pending {
    invariant(name !== '', 'rows follow their collection or patch');
    const own: Pending = pending.get(name) ?? { removed: new Map(), rows: new Map() };
    pending.set(name, own);
    return own;
  }

  async function flush(): Promise<void> {
    signal?.throwIfAborted();
    for (const [name, { removed, rows }] of pending) {
      const collection = database.collection(name);
      const ids = [...removed.values()] as mongo.ObjectId[];
      if (ids.length > 0) await collection.deleteMany({ _id: { $in: ids } });
      if (rows.size > 0) await collection.insertMany([...rows.values()]);
    }
    pending.clear();
    bytes = 0;
  }

  for await (const { kind, value } of parts) {
    if (kind === 'collection') {
      made.push(value);
      table = value.name;
      if (table !== 'meta') await database.createCollection(table, value.options);
    } else if (kind === 'patch') {
      table = value.name;
      const { removed, rows } = pendingIn(table);
      for (const id of value.ids) {
        removed.set(keyOf(id), id);
        rows.delete(keyOf(id));
      }
      bytes += value.ids.length * BYTES_OF_AN_ID;
    } else if (kind === 'row') {
      const row = mongo.BSON.deserialize(value, { promoteValues: false, bsonRegExp: true });
      pendingIn(table).rows.set(keyOf(row._id), row);
      bytes += value.length;
      read += 1;
    }
    if (bytes >= FLUSH_BYTES) await flush();
  }
  await flush();

  // An index is built faster after its rows, and until the last patch they may break a unique one.
  for (const { name, indexes } of made) {
    signal?.throwIfAborted();
    if (indexes.length > 0) await database.command({ createIndexes: name, indexes });
  }
  return read;
}
