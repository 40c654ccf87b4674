import type { Schema } from 'mongoose';
import { defineModel, type ModelOf } from '../platform/model.ts';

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
}

export interface RowKey {
  table: string;
  id: string;
}

const names = new Set<string>();
const keptInMemory = new Set<string>();

interface TableOptions {
  /** For small rows that most commands read and few change. */
  keepInMemory?: boolean;
}

export function defineTable<R extends Row>(
  name: string,
  schema: Schema<R>,
  { keepInMemory = false }: TableOptions = {},
): Table<R> {
  names.add(name);
  if (keepInMemory) keptInMemory.add(name);
  return { name, model: defineModel(name, schema) };
}

export const isKeptInMemory = (table: string): boolean => keptInMemory.has(table);

export function tableNames(): string[] {
  return [...names];
}

export function rowKey<R extends Row>(table: Table<R>, id: string): RowKey {
  return { table: table.name, id };
}
