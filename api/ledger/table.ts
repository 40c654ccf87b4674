import type { Schema } from 'mongoose';
import { bindSchema, type ModelOf } from '../platform/db/model.ts';
import type { TableName } from '../platform/db/tables.ts';

export interface Row {
  _id: string;
}

/**
 * A collection that only the ledger's writer changes. Every change is also recorded in a batch, so
 * the table can be rebuilt from the batches, and the audit checks it against them.
 */
export interface Table<R extends Row> {
  name: string;
  /** For reading. Write through a command. */
  model: ModelOf<R>;
  /** For small rows that most commands read and few change. */
  keepInMemory: boolean;
}

/** What the table's owner holds. It gives others the plain `Table`, which no draft will write. */
export interface OwnTable<R extends Row> extends Table<R> {
  writable: true;
}

/** Names a row that a command needs loaded. */
export interface RowKey {
  table: string;
  id: string;
  keepInMemory: boolean;
}

/** List its name in `TABLES` first. */
export function defineTable<R extends Row>(
  name: TableName<'journaled'>,
  schema: Schema<R>,
  { keepInMemory = false } = {},
): OwnTable<R> {
  return { name, model: bindSchema(name, schema), keepInMemory, writable: true };
}

export function rowKey<R extends Row>({ name, keepInMemory }: Table<R>, id: string): RowKey {
  return { table: name, id, keepInMemory };
}
