import { isDeepStrictEqual } from 'node:util';
import type { ClientSession, Connection } from 'mongoose';
import { batchesIn } from '../mongo-store.ts';

interface RebuiltRow {
  _id: string;
  fields: Record<string, unknown>;
  lastBatch: number;
  stored: Record<string, unknown>[];
}

/** Rebuilds a table from the batches, in the database so as to hold no table in memory. */
export async function auditTable(
  db: Connection,
  table: string,
  session: ClientSession,
): Promise<string[]> {
  const rebuilt = batchesIn(db).aggregate<RebuiltRow>(
    [
      { $sort: { _id: 1 } },
      { $project: { changes: 1 } },
      { $unwind: '$changes' },
      { $match: { 'changes.table': table } },
      {
        $group: {
          _id: '$changes.id',
          fields: { $mergeObjects: '$changes.fields' },
          lastBatch: { $last: '$_id' },
        },
      },
      { $lookup: { from: table, localField: '_id', foreignField: '_id', as: 'stored' } },
    ],
    { session, allowDiskUse: true },
  );

  const problems: string[] = [];
  let found = 0;
  for await (const { _id, fields, lastBatch, stored } of rebuilt) {
    const [row] = stored;
    const name = `Row ${_id} of ${table}, last written by batch ${lastBatch},`;
    if (!row) {
      problems.push(`${name} is missing.`);
      continue;
    }
    found += 1;
    const wrong = Object.keys(fields).filter((key) => !isDeepStrictEqual(row[key], fields[key]));
    if (wrong.length > 0) problems.push(`${name} has been changed: ${wrong.join(', ')}.`);
  }

  const extra = (await db.collection(table).countDocuments({}, { session })) - found;
  if (extra > 0) problems.push(`The table ${table} has ${extra} row(s) that no batch wrote.`);
  return problems;
}
