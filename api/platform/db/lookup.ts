import type { Connection } from 'mongoose';
import { batchLookups, type Lookup } from '../async/batch-lookups.ts';
import { memoizePer } from '../memoize.ts';
import type { ModelOf } from './model.ts';

/** Reads these fields of a row by its id. Requests that ask at the same time share one query. */
export function defineLookup<Row extends { _id: string }, Field extends keyof Row & string>(
  modelOf: ModelOf<Row>,
  fields: Field[],
): (db: Connection) => Lookup<Pick<Row, Field>> {
  const projection = Object.fromEntries(fields.map((field) => [field, 1]));
  return memoizePer((db) => {
    // The driver's own collection: Mongoose would cast every id.
    const collection = db
      .getClient()
      .db(db.name)
      .collection<{ _id: string }>(modelOf(db).collection.name);
    return batchLookups(async (ids) => {
      const options = { projection, batchSize: ids.length + 1 };
      const rows = await collection.find<Row>({ _id: { $in: ids } }, options).toArray();
      return new Map(rows.map((row) => [row._id, row]));
    });
  });
}
