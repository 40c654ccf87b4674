import mongoose, { Schema, type Connection } from 'mongoose';
import { defineModel } from '../platform/model.ts';

/** How much has been counted in a window, and when that window closes. */
export interface Count {
  used: number;
  endsAt: number;
}

interface CountRow {
  _id: string;
  used: number;
  endsAt: Date;
}

const rows = defineModel(
  'rate_counts',
  new Schema<CountRow>({ _id: String, used: Number, endsAt: Date }).index(
    { endsAt: 1 },
    { expireAfterSeconds: 0 },
  ),
);

/** A count that a crash would lose is not worth waiting for the journal. */
const UNJOURNALED = new mongoose.mongo.WriteConcern(1, undefined, false);

const countOf = (row: CountRow | null): Count | undefined =>
  row ? { used: row.used, endsAt: row.endsAt.getTime() } : undefined;

/** Undefined when no window is open. */
export async function readCount(
  db: Connection,
  key: string,
  now: number,
): Promise<Count | undefined> {
  return countOf(
    await rows(db)
      .findOne({ _id: key, endsAt: { $gt: new Date(now) } })
      .lean(),
  );
}

/** Adds to the open window, or else opens the one given. Gives the count of all processes. */
export async function addToCount(
  db: Connection,
  key: string,
  { used, endsAt }: Count,
  now: number,
): Promise<Count | undefined> {
  const isOpen = { $gt: ['$endsAt', new Date(now)] };
  const next = {
    used: { $cond: [isOpen, { $add: ['$used', used] }, used] },
    endsAt: { $cond: [isOpen, '$endsAt', new Date(endsAt)] },
  };
  const update = rows(db).findByIdAndUpdate(key, [{ $set: next }], {
    upsert: true,
    updatePipeline: true,
    returnDocument: 'after',
    writeConcern: UNJOURNALED,
  });
  return countOf(await update.lean());
}
