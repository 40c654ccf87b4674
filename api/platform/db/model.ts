import type { Connection, Model, mongo, Schema } from 'mongoose';
import { PERSONAL_TABLES } from './personal-data.ts';
import type { TableName } from './tables.ts';

/** A collection's model on a given connection. Several instances of Hunch can share a process. */
export type ModelOf<Row> = (db: Connection) => Model<Row>;

const preparations: ((db: Connection) => Promise<unknown>)[] = [];

/** For a table that its owner writes directly. List its name in `TABLES` first. */
export function defineModel<Row>(
  name: TableName<'plain' | 'ephemeral'>,
  schema: Schema<Row>,
): ModelOf<Row> {
  return bindSchema(name, schema);
}

/** So that finding all of one trader's rows reads nobody else's. */
function indexByTrader<Row>(collection: TableName, schema: Schema<Row>): void {
  const leading = schema
    .indexes()
    .flatMap(([key, options]) =>
      options.partialFilterExpression ? [] : Object.keys(key).slice(0, 1),
    );
  for (const field of PERSONAL_TABLES.get(collection)?.by ?? []) {
    if (field !== '_id' && !leading.includes(field)) schema.index({ [field]: 1 });
  }
}

export function bindSchema<Row>(collection: TableName, schema: Schema<Row>): ModelOf<Row> {
  schema.set('versionKey', false).set('autoIndex', false).set('autoCreate', false);
  indexByTrader(collection, schema);
  const modelOf: ModelOf<Row> = (db) =>
    (db.models[collection] as Model<Row> | undefined) ??
    db.model<Row>(collection, schema, collection);
  preparations.push((db) => {
    const indexes = schema.indexes().map(([key, options]) => ({ ...options, key }));
    // In one command, which also makes the collection. Mongoose would build them one at a time.
    return indexes.length > 0
      ? modelOf(db).collection.createIndexes(indexes as mongo.IndexDescription[])
      : modelOf(db).createCollection();
  });
  return modelOf;
}

/** Creates the collections and indexes of every model defined so far. */
export async function prepareCollections(db: Connection): Promise<void> {
  await Promise.all(preparations.map((prepare) => prepare(db)));
}
