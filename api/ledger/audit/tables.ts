import { isDeepStrictEqual } from 'node:util';
import type { ClientSession, Connection } from 'mongoose';
import { batchesIn } from '../mongo-store.ts';
import type { Row } from '../table.ts';

/** One query for this many stored rows costs far less than a `$lookup` for each. */
const ROWS_AT_A_TIME = 1_000;

interface RebuiltRow {
  _id: string;
  fields: Record<string, unknown>;
  lastBatch: number;
}

/** Rebuilds a table from the batches, in the database so as to hold no table in memory. */
async function* rebuild(
  db: Connection,
  table: string,
  session: ClientSession,
): AsyncGenerator<RebuiltRow[]> {
  const cursor = batchesIn(db).aggregate<RebuiltRow>(
    [
      { $sort: { _id: 1 } },
      { $match: { 'changes.table': table } },
      {
        $project: {
          changes: { $filter: { input: '$changes', cond: { $eq: ['$$this.table', table] } } },
        },
      },
      { $unwind: '$changes' },
      {
        $group: {
          _id: '$changes.id',
          fields: { $mergeObjects: '$changes.fields' },
          lastBatch: { $last: '$_id' },
        },
      },
    ],
    { session, allowDiskUse: true, batchSize: ROWS_AT_A_TIME },
  );
  try {
    while (await cursor.hasNext()) yield cursor.readBufferedDocuments();
  } finally {
    await cursor.close();
  }
}

export async function auditTable(
  db: Connection,
  table: string,
  session: ClientSession,
): Promise<string[]> {
  const collection = db.getClient().db(db.name).collection<Row & RebuiltRow['fields']>(table);
  const problems: string[] = [];
  let found = 0;

  for await (const rebuilt of rebuild(db, table, session)) {
    const ids = rebuilt.map(({ _id }) => _id);
    const rows = await collection.find({ _id: { $in: ids } }, { session }).toArray();
    const stored = new Map(rows.map((row) => [row._id, row]));
    found += rows.length;
    for (const { _id, fields, lastBatch } of rebuilt) {
      const row = stored.get(_id);
      const name = `Row ${_id} of ${table}, last written by batch ${lastBatch},`;
      if (!row) {
        problems.push(`${name} is missing.`);
        continue;
      }
      const wrong = Object.keys(fields).filter((key) => !isDeepStrictEqual(row[key], fields[key]));
      if (wrong.length > 0) problems.push(`${name} has been changed: ${wrong.join(', ')}.`);
    }
  }

  const extra = (await collection.countDocuments({}, { session })) - found;
  if (extra > 0) problems.push(`The table ${table} has ${extra} row(s) that no batch wrote.`);
  return problems;
}
