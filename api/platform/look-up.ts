import type { Connection } from 'mongoose';
import { coalesce, type LookUp } from './coalesce.ts';
import type { ModelOf } from './model.ts';
import { oncePer } from './once-per.ts';

/** Reads these fields of a row by its id. Requests that ask at the same time share one query. */
export function defineLookUp<Row extends { _id: string }, Field extends keyof Row & string>(
  modelOf: ModelOf<Row>,
  fields: Field[],
): (db: Connection) => LookUp<Pick<Row, Field>> {
  const projection = Object.fromEntries(fields.map((field) => [field, 1]));
  return oncePer((db) => {
    // The driver's own collection: Mongoose would cast every id.
    const collection = db
      .getClient()
      .db(db.name)
      .collection<{ _id: string }>(modelOf(db).collection.name);
    return coalesce(async (ids) => {
      const options = { projection, batchSize: ids.length + 1 };
      const rows = await collection.find<Row>({ _id: { $in: ids } }, options).toArray();
      return new Map(rows.map((row) => [row._id, row]));
    });
  });
}
