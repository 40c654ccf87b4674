import type { Model, QueryFilter } from 'mongoose';
import { keyedMutex, type KeyedMutex } from '../async/keyed-mutex.ts';
import { memoizePer } from '../memoize.ts';

interface Quota<Row> {
  owner: string;
  /** The owner's rows that count, of which the new row is one. */
  counted: QueryFilter<Row>;
  most: number;
}

const mutexFor = memoizePer<object, KeyedMutex>(keyedMutex);

/**
 * Stores a row, or answers false if its owner has no room. An id in use throws, as for any insert.
 * An owner's calls take turns, so that a burst fills the room that there is.
 */
export function insertIfRoom<Row extends { _id: string }>(
  rows: Model<Row>,
  row: Row,
  { owner, counted, most }: Quota<Row>,
): Promise<boolean> {
  const { _id } = row;
  const isFull = async (): Promise<boolean> =>
    (await rows.countDocuments({ ...counted, _id: { $ne: _id } })) >= most;

  return mutexFor(rows)(owner, async () => {
    if (await isFull()) return false;
    await rows.create(row);
    // Another process may have found the same room.
    if (!(await isFull())) return true;
    await rows.deleteOne({ _id });
    return false;
  });
}
