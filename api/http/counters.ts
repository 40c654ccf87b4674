import { Schema, type Connection } from 'mongoose';
import { RateLimiterMongo } from 'rate-limiter-flexible';
import { defineModel } from '../platform/db/model.ts';

/** `calls` in a window of `seconds`, which opens with the first of them. */
export interface Allowance {
  calls: number;
  seconds: number;
}

/** The limiter's own rows. They are declared so that their indexes exist before the first call. */
const rateCounts = defineModel(
  'rate_counts',
  new Schema({ key: String, points: Number, expire: Date })
    .index({ key: 1 }, { unique: true })
    .index({ expire: -1 }, { expireAfterSeconds: 0 }),
);

/** A counter that all processes share, at the cost of a write to the database for each call. */
export function sharedCounter(
  db: Connection,
  name: string,
  { calls, seconds }: Allowance,
): RateLimiterMongo {
  return new RateLimiterMongo({
    storeClient: db.getClient(),
    dbName: db.name,
    tableName: rateCounts(db).collection.name,
    disableIndexesCreation: true,
    keyPrefix: name,
    points: calls,
    duration: seconds,
  });
}
