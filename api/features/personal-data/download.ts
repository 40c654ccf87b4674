import { Readable } from 'node:stream';
import type { Connection } from 'mongoose';
import type { Download } from '../../http/route.ts';
import { PERSONAL_TABLES, rowsOf, type Fields } from '../../platform/db/personal-data.ts';
import { toDecimal } from '../../shared/money.ts';
import { toIso } from '../../shared/time.ts';
import type { Deps } from '../deps.ts';
import { publicProfiles } from '../identity/index.ts';

const ROWS_AT_ONCE = 200;
const NAMES_A_TIME = /^(at|since|until|day)$|(At|Until)$/;

/** Amounts and times as the API writes them, not as they are stored. */
function readable(name: string, value: unknown): unknown {
  if (typeof value === 'bigint') return toDecimal(value);
  return typeof value === 'number' && NAMES_A_TIME.test(name) ? toIso(value) : value;
}

function projectionOf({ only, omit = [] }: Fields): Record<string, 0 | 1> {
  const listed = only?.map((name) => [name, 1] as const) ?? omit.map((name) => [name, 0] as const);
  return Object.fromEntries<0 | 1>(listed);
}

async function withHandle(
  db: Connection,
  row: Record<string, unknown>,
  field: string,
): Promise<object> {
  const { [field]: id, ...rest } = row;
  const [other] = (await publicProfiles(db, [String(id)])).values();
  return { ...rest, handle: other?.handle ?? null };
}

/** One row to a line. Only a batch of rows is ever in memory. */
async function* jsonOf(db: Connection, accountId: string): AsyncGenerator<string> {
  let beforeTable = '{\n';
  for (const [table, rule] of PERSONAL_TABLES) {
    if (!rule.download) continue;
    yield `${beforeTable}"${table}": [`;
    beforeTable = ',\n';
    const options = { projection: projectionOf(rule.download), batchSize: ROWS_AT_ONCE };
    const { handleOf } = rule.download;
    let beforeRow = '\n  ';
    for await (const row of db.collection(table).find(rowsOf(accountId, rule), options)) {
      const given = handleOf ? await withHandle(db, row, handleOf) : row;
      yield beforeRow + JSON.stringify(given, readable);
      beforeRow = ',\n  ';
    }
    yield ']';
  }
  yield '\n}\n';
}

export function downloadData({ db, now }: Deps, accountId: string): Download {
  return {
    filename: `my-data-${toIso(now()).slice(0, 10)}.json`,
    content: Readable.from(jsonOf(db, accountId), { objectMode: false }),
  };
}
