import type { ClientSession, Connection } from 'mongoose';
import type { Posting } from '../shared/custody/ledger-accounts.ts';
import type { Time } from '../shared/time.ts';
import type { Change, Entry } from './batch.ts';
import { transactions, type TransactionRow } from './money-tables.ts';
import { batchesIn } from './mongo-store.ts';

/** What a batch did to money. A stored line may change later; this never does. */
export interface Digest {
  seq: number;
  at: Time;
  postings: Posting[];
  /** As they were first written. */
  lines: TransactionRow[];
  /** Earlier lines whose transfer has now been paid or has failed. */
  ended: Pick<TransactionRow, '_id' | 'status'>[];
}

interface Stored {
  _id: number;
  at: Time;
  entries: Entry[];
  changes: (Change & { fields: Omit<TransactionRow, '_id'> })[];
}

/** A batch can hold 2,000 rows, and decoding a reply holds up every order. */
const BATCHES_PER_REPLY = 20;

/** In order, for totals that are kept behind the ledger. The other tables' rows stay in MongoDB. */
export async function* digestsAfter(
  db: Connection,
  seq: number,
  session: ClientSession,
): AsyncGenerator<Digest> {
  const changes = {
    $filter: { input: '$changes', cond: { $eq: ['$$this.table', transactions.name] } },
  };
  const batches = batchesIn(db).find<Stored>(
    { _id: { $gt: seq } },
    {
      projection: { at: 1, 'entries.postings': 1, changes },
      sort: { _id: 1 },
      batchSize: BATCHES_PER_REPLY,
      session,
    },
  );
  for await (const batch of batches) {
    const written = (created: boolean): TransactionRow[] =>
      batch.changes
        .filter((change) => change.created === created)
        .map(({ id, fields }) => ({ _id: id, ...fields }));
    yield {
      seq: batch._id,
      at: batch.at,
      postings: batch.entries.flatMap(({ postings }) => postings),
      lines: written(true),
      ended: written(false).filter(({ status }) => status === 'completed' || status === 'failed'),
    };
  }
}
