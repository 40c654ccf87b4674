import type { Connection, Model, Schema } from 'mongoose';

/** A collection's model on a given connection. Several instances of Hunch can share a process. */
export type ModelOf<Row> = (db: Connection) => Model<Row>;

const defined: ((db: Connection) => Pick<Model<unknown>, 'createIndexes' | 'createCollection'>)[] =
  [];

export function defineModel<Row>(collection: string, schema: Schema<Row>): ModelOf<Row> {
  schema.set('versionKey', false).set('autoIndex', false).set('autoCreate', false);
  const modelOf: ModelOf<Row> = (db) =>
    (db.models[collection] as Model<Row> | undefined) ??
    db.model<Row>(collection, schema, collection);
  defined.push(modelOf);
  return modelOf;
}

/** Creates the collections and indexes of every model defined so far. */
export async function prepareCollections(db: Connection): Promise<void> {
  await Promise.all(
    defined.map(async (modelOf) => {
      await modelOf(db).createCollection();
      await modelOf(db).createIndexes();
    }),
  );
}
