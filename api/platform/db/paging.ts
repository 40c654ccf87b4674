import type { Model, QueryFilter } from 'mongoose';
import { invalidField } from '../../shared/errors.ts';

export interface PageRequest {
  limit: number;
  cursor?: string | undefined;
}

/** The field to sort by. Ties are broken by `_id` in the same direction. */
export interface PageOrder<Row> {
  by: keyof Row & string;
  direction: 1 | -1;
}

type SortKey = string | number | bigint | Date;

const REVIVERS = new Map<unknown, (text: string) => SortKey>([
  ['string', String],
  ['number', Number],
  ['bigint', (text) => BigInt.asIntN(64, BigInt(text))],
  ['object', (text) => new Date(Number(text))],
]);

/** For the page that follows the row with this sort key and id. */
export function writeCursor(key: SortKey, id: string): string {
  const parts = [typeof key, String(key instanceof Date ? key.getTime() : key), id];
  return Buffer.from(JSON.stringify(parts)).toString('base64url');
}

function readCursor(cursor: string, keyType: string): { key: SortKey; id: string } {
  try {
    const [type, text, id] = JSON.parse(Buffer.from(cursor, 'base64url').toString()) as unknown[];
    const key = type === keyType && typeof text === 'string' && REVIVERS.get(type)?.(text);
    const usable = typeof key === 'string' || (key !== false && Number.isFinite(Number(key)));
    if (usable && key !== undefined && typeof id === 'string') return { key, id };
  } catch {
    // Every way of being unreadable gets the one answer below.
  }
  throw invalidField('cursor', 'cursor is not one that this list gave out');
}

/** One page by key, not by offset, so that a late page costs no more than the first. */
export async function findPage<Row extends { _id: string }>(
  model: Model<Row>,
  filter: QueryFilter<Row>,
  { by, direction }: PageOrder<Row>,
  { limit, cursor, readConcern }: PageRequest & { readConcern?: 'majority' },
): Promise<{ items: Row[]; nextCursor: string | undefined }> {
  const query = model.find(filter);
  if (readConcern) query.readConcern(readConcern);
  if (cursor) {
    const instance = model.schema.path(by).instance;
    const { key, id } = readCursor(cursor, instance === 'Date' ? 'object' : instance.toLowerCase());
    const past = direction === 1 ? '$gt' : '$lt';
    const after = { $or: [{ [by]: { [past]: key } }, { [by]: key, _id: { [past]: id } }] };
    query.and([by === '_id' ? { _id: { [past]: id } } : after] as QueryFilter<Row>[]);
  }
  const rows = await query
    .sort({ [by]: direction, _id: direction })
    .limit(limit + 1)
    .lean<Row[]>();
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return {
    items: rows.slice(0, limit),
    nextCursor: last && writeCursor(last[by] as SortKey, last._id),
  };
}
