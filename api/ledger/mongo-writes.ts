// A batch as MongoDB writes. They are sent inside one transaction.
import { mongo } from 'mongoose';
import { DUPLICATE_KEY } from '../platform/db/database.ts';
import { groupBy } from '../shared/group-by.ts';
import { balanceChanges, STORED_EVENTS, type Batch, type Change, type Head } from './batch.ts';
import { BALANCES } from './money-tables.ts';

export const BATCHES = 'ledger_batches';
export const HEAD = 'ledger_head';

export type BatchDocument = Omit<Batch, 'seq' | 'events'> & {
  _id: number;
  writer: string;
  [STORED_EVENTS]: Batch['events'];
};
/** `turn` names the writer that holds the lease. Meanwhile no other commits. */
export type HeadDocument = Head & { _id: 'head'; turn?: string | null };

/** MongoDB 8.0, the first to write to several collections in one command. */
const BULK_WRITE_WIRE_VERSION = 25;

interface Insert {
  collection: string;
  name: 'insertOne';
  document: mongo.Document;
}

interface Upsert {
  collection: string;
  name: 'updateOne';
  filter: mongo.Document;
  update: mongo.Document;
  upsert: true;
}

type Write = Insert | Upsert;

/** Answers false if the first write, that of the head, finds another head than it expects. */
export type SendWrites = (writes: Write[], session: mongo.ClientSession) => Promise<boolean>;

function insert(collection: string, document: mongo.Document): Insert {
  return { collection, name: 'insertOne', document };
}

function upsert(collection: string, filter: mongo.Document, update: mongo.Document): Upsert {
  return { collection, name: 'updateOne', filter, update, upsert: true };
}

function writeOf({ table, id: _id, created, fields }: Change): Write {
  return created ? insert(table, { _id, ...fields }) : upsert(table, { _id }, { $set: fields });
}

export function writesOf(batch: Batch, writer: string): Write[] {
  const { seq, events, ...rest } = batch;
  // If this matches nothing, the upsert collides with the head that is there, and all else fails.
  const expected = { _id: 'head', hash: batch.previousHash, turn: { $in: [null, writer] } };
  // MongoDB stores a run of inserts into one collection together.
  const runs = groupBy(batch.changes, ({ table, created }) => (created ? table : ''));
  return [
    upsert(HEAD, expected, { $set: { seq, hash: batch.hash, turn: null } }),
    insert(BATCHES, { _id: seq, writer, ...rest, [STORED_EVENTS]: events }),
    ...[...runs.values()].flat().map(writeOf),
    ...[...balanceChanges(batch)].map(([_id, amount]) =>
      upsert(BALANCES, { _id }, { $inc: { amount } }),
    ),
  ];
}

function inOneCommand(client: mongo.MongoClient, database: string): SendWrites {
  return async (writes, session) => {
    const models = writes.map((write) => ({
      namespace: `${database}.${write.collection}`,
      ...write,
    }));
    try {
      await client.bulkWrite(models, { session });
      return true;
    } catch (error) {
      if (!(error instanceof mongo.MongoClientBulkWriteError)) throw error;
      if (error.writeErrors.get(0)?.code === DUPLICATE_KEY) return false;
      // The server's own error carries the labels that say whether to try again.
      throw error.cause ?? error;
    }
  };
}

export function inOneCommandPerCollection(database: mongo.Db): SendWrites {
  return async (writes, session) => {
    for (const [collection, own] of groupBy(writes, (write) => write.collection)) {
      const operations = own.map((write) =>
        write.name === 'insertOne' ? { insertOne: write } : { updateOne: write },
      );
      try {
        await database.collection(collection).bulkWrite(operations, { session, ordered: false });
      } catch (error) {
        const isDuplicate = error instanceof mongo.MongoError && error.code === DUPLICATE_KEY;
        if (collection === HEAD && isDuplicate) return false;
        throw error;
      }
    }
    return true;
  };
}

/** The way with the fewest round trips that this server has. */
export async function quickestSender(database: mongo.Db): Promise<SendWrites> {
  const { maxWireVersion } = await database.command({ hello: 1 });
  return maxWireVersion >= BULK_WRITE_WIRE_VERSION
    ? inOneCommand(database.client, database.databaseName)
    : inOneCommandPerCollection(database);
}
